// A certificate authority of the test's own, made with the openssl program.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before } from 'node:test';

const KEYS = { ec: ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256'], rsa: ['-newkey', 'rsa:2048'] };

class Authority {
  #issued = 0;

  start() {
    this.folder = mkdtempSync(join(tmpdir(), 'authority-'));
    const { certPath, keyPath, cert } = this.#make('Test authority', KEYS.ec);
    Object.assign(this, { path: certPath, keyPath, cert });
  }

  /** Returns `{cert, key}`, and their files as `certPath` and `keyPath`. */
  issue(names = 'DNS:lan.test,IP:127.0.0.1', kind = 'ec') {
    const extensions = [
      `subjectAltName=${names}`,
      'basicConstraints=CA:FALSE',
      'extendedKeyUsage=serverAuth',
    ];
    const signing = [
      '-CA',
      this.path,
      '-CAkey',
      this.keyPath,
      ...extensions.flatMap((one) => ['-addext', one]),
    ];
    return this.#make(`Server ${this.#issued}`, [...KEYS[kind], ...signing]);
  }

  /** A home folder in which Chromium trusts this authority, as a phone would once it is installed there. */
  trustingHome() {
    const home = mkdtempSync(join(this.folder, 'home-'));
    const store = join(home, '.pki/nssdb');
    mkdirSync(store, { recursive: true });
    execFileSync('certutil', ['-d', `sql:${store}`, '-N', '--empty-password']);
    execFileSync('certutil', ['-d', `sql:${store}`, '-A', '-t', 'C,,', '-n', 'test', '-i', this.path]);
    return home;
  }

  #make(name, options) {
    const [certPath, keyPath] = ['crt', 'key'].map((ending) =>
      join(this.folder, `${this.#issued}.${ending}`),
    );
    this.#issued++;
    const request = [
      'req',
      '-x509',
      '-noenc',
      '-days',
      '30',
      '-subj',
      `/CN=${name}`,
      '-out',
      certPath,
      '-keyout',
      keyPath,
    ];
    execFileSync('openssl', [...request, ...options], { stdio: 'pipe' });
    return { certPath, keyPath, cert: readFileSync(certPath), key: readFileSync(keyPath) };
  }
}

/** Call inside a `describe`. */
export function useAuthority() {
  const authority = new Authority();
  before(() => authority.start());
  after(() => rmSync(authority.folder, { recursive: true, force: true, maxRetries: 10 }));
  return authority;
}
