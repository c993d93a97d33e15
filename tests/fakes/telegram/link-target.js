import { isIPv6 } from 'node:net';
import { lowerAscii } from './html-tags.js';

const WEB_ADDRESS =
  /^(?:(https?):\/\/|(?![^:/?#@[\]]*:\/\/))([^/?#]*@)?(\[[\da-f:]+\]|[^/?#:]+)(?::(\d+))?([/?#].*)?$/is;
const HOST = /^(?:[\w.!$,~*'();&+=\u0080-\uffff-]|%[\da-f]{2})+$/i;
const USER_INFO = /^(?:[\w.!$,~*'();&+=:\u0080-\uffff-]|%[\da-f]{2})*@$/i;
const APP_ADDRESS = /^(tg|ton):(?:\/\/)?([\w-]+)([/?#].*)?$/is;

const escapeBlanks = (path) => path.replace(/[ \t\r\n\v]+$/, '').replace(/[^!-\uffff]/g, encodeURIComponent);

function isUsableHost(host) {
  if (/^\[.*\]$/.test(host)) return isIPv6(host.slice(1, -1));
  return HOST.test(host) && host.includes('.') && host !== '.';
}

/** The address that Telegram stores for a link, or nothing when it drops the link. */
export function linkTarget(href) {
  if (/^(tg|ton):/i.test(href)) {
    const [, scheme, host, rest = ''] = APP_ADDRESS.exec(href) ?? [];
    const path = /^[/?]/.test(rest) ? rest.replace(/^\/\?/, '?') : `/${rest}`;
    return host && `${scheme}://${host}`.toLowerCase() + escapeBlanks(path);
  }
  const [, scheme = 'http', userInfo = '', host = '', port, rest = ''] = WEB_ADDRESS.exec(href) ?? [];
  if (!isUsableHost(host)) return undefined;
  if ((userInfo && !USER_INFO.test(userInfo)) || (port && (port < 1 || port > 65535))) return undefined;
  const authority = userInfo.replace(/^@$/, '') + lowerAscii(host) + (port ? `:${Number(port)}` : '');
  return `${scheme.toLowerCase()}://${authority}${rest.startsWith('/') ? '' : '/'}${escapeBlanks(rest)}`;
}
