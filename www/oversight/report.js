import { byId, create } from '../shared/dom.js';
import { siteName } from './topics.js';

/**
 * @typedef {Record<'navigate' | 'write' | 'sensitive' | 'lanes_only' | 'confirm', boolean>
 *   & { domains: string[] | null }} Grant
 * @typedef {object} Report
 * @property {{ switched_off: boolean, ceiling: string, blocked: string[], all_sites: boolean }} settings
 * @property {{ consent: { site: string, permit: string }, client?: string, until?: number, is_refusal?: boolean }[]}
 *   consents
 * @property {boolean} is_launched
 * @property {{ name: string, grant: Grant, busy: boolean }[]} clients
 * @property {{ time: number, client: string, tier: string, command: string, outcome: string }[]} activity
 */

/** @param {Report['clients']} clients */
export function showClients(clients) {
  const rows = clients.map(({ name, grant, busy }) =>
    create(
      'li',
      {},
      create('strong', {}, name),
      create('span', { className: 'note' }, describeGrant(grant)),
      create('span', { className: busy ? 'tag busy' : 'tag' }, busy ? 'running' : 'idle'),
    ),
  );
  fill('clients', rows, 'None is connected.');
}

/**
 * @param {Report['consents']} consents
 * @param {(listed: Report['consents'][number]) => void} revoke
 */
export function showConsents(consents, revoke) {
  const rows = consents.map((listed) => {
    const { consent, client, until, is_refusal } = listed;
    const what = `${consent.permit === 'script' ? 'scripts' : 'reading and acting'}${is_refusal ? ' refused' : ''}`;
    const whom = until ? `${client}, until ${new Date(until).toLocaleTimeString()}` : 'every client, always';
    const [site, verb] = [siteName(consent.site), is_refusal ? 'Forget' : 'Revoke'];
    return create(
      'li',
      {},
      create('strong', {}, site),
      create('span', { className: 'note' }, `${what} · ${whom}`),
      create('button', { ariaLabel: `${verb} ${what} on ${site}`, onclick: () => revoke(listed) }, verb),
    );
  });
  fill('consents', rows, 'None.');
}

/** @param {Report['activity']} activity */
export function showActivity(activity) {
  const rows = activity.map(({ time, client, tier, command, outcome }) =>
    create(
      'li',
      {},
      create('code', {}, command),
      create('span', { className: 'note' }, `${client}, ${new Date(time).toLocaleTimeString()}`),
      create('span', { className: `tag ${outcome === 'done' ? tier : outcome}` }, outcome === 'done' ? tier : outcome),
    ),
  );
  fill('activity', rows, 'None yet.');
}

/** @param {Grant} grant */
function describeGrant(grant) {
  const parts = [
    'read',
    grant.navigate && 'navigate',
    grant.write && 'write',
    grant.sensitive && 'sensitive',
    grant.confirm && 'asks first',
    grant.lanes_only && 'own tabs only',
    grant.domains && `only ${grant.domains.join(', ')}`,
  ];
  return parts.filter(Boolean).join(' · ');
}

/**
 * @param {string} list
 * @param {HTMLElement[]} rows
 * @param {string} whenEmpty
 */
function fill(list, rows, whenEmpty) {
  byId(list).replaceChildren(...(rows.length > 0 ? rows : [create('li', { className: 'note' }, whenEmpty)]));
}
