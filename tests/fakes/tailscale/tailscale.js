// Stands in for Tailscale's command line, after its manual (tailscale.com/docs/reference/tailscale-cli/serve) and the
// fields of its JSON. Its state is in the file that the first argument names. It refuses what it does not know.
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';

const [statePath, ...args] = process.argv.slice(2);
const state = JSON.parse(readFileSync(statePath));

function refuse(words) {
  console.error(words);
  process.exit(1);
}

function status() {
  const isUp = state.backend === 'Running';
  return {
    Version: '1.92.3',
    BackendState: state.backend,
    Self: { DNSName: isUp ? `${state.host}.` : '' },
    CertDomains: isUp && state.hasHttps ? [state.host] : null,
    Peer: null,
  };
}

function serve({ bg, https = '443', 'set-path': path = '/' }, [target]) {
  const { config } = state;
  const place = `${state.host}:${https}`;
  if (!state.isOperator)
    refuse("sending serve config: Access denied: serve config denied\n\nUse 'sudo tailscale serve'.");
  if (target === 'off') {
    if (!config.Web?.[place]?.Handlers[path])
      refuse('error: failed to remove web serve: handler does not exist');
    delete config.Web[place].Handlers[path];
    if (Object.keys(config.Web[place].Handlers).length > 0) return;
    delete config.Web[place];
    delete config.TCP[https];
    return;
  }
  if (!bg || !state.hasHttps) refuse('The real program would not return here.');
  if (!/^http:\/\/(127\.0\.0\.1|localhost):\d+$/.test(target))
    refuse('error: only localhost or 127.0.0.1 proxies are supported');
  const isInForeground = Object.values(config.Foreground ?? {}).some(({ TCP }) => TCP[https]);
  if (isInForeground || config.TCP?.[https]?.HTTPS === false || config.TCP?.[https]?.TCPForward)
    refuse(`listener already exists for port ${https}`);
  // Like the real one, it replaces what was at that path without asking.
  (config.TCP ??= {})[https] = { HTTPS: true };
  ((config.Web ??= {})[place] ??= { Handlers: {} }).Handlers[path] = { Proxy: target };
}

const [flag, text] = [{ type: 'boolean' }, { type: 'string' }];
const { values, positionals } = parseArgs({
  args,
  allowPositionals: true,
  options: { json: flag, peers: text, bg: flag, https: text, 'set-path': text },
});
const command = positionals.join(' ');
if (state.backend === 'absent')
  refuse("failed to connect to local tailscaled; it doesn't appear to be running");
if (command === 'status' && values.json) {
  console.log(JSON.stringify(status(), null, 2));
} else if (command === 'serve status' && values.json) {
  console.log(JSON.stringify(state.config, null, 2));
} else if (positionals[0] === 'serve' && positionals.length === 2) {
  serve(values, positionals.slice(1));
  writeFileSync(`${statePath}.new`, JSON.stringify(state));
  renameSync(`${statePath}.new`, statePath);
} else {
  refuse(`tailscale: unknown subcommand: ${command}`);
}
