// What each kind of question says, and the answers that it offers.

import { create } from '../shared/dom.js';

/**
 * @import { Grant } from './report.js'
 * @typedef {'no' | 'for_now' | 'always' | 'any_site'} Answer
 * @typedef {{ title: string, address: string, element: string | null }} Place
 * @typedef {{ type: 'command', command: string, places: Place[], expires: number }} CommandTopic
 * @typedef {{ type: 'sites', permit: 'visit' | 'script', sites: string[], grant: Grant }} SitesTopic
 * @typedef {{ type: 'request', message: string }} RequestTopic
 * @typedef {{ id: number, client: string } & (CommandTopic | SitesTopic | RequestTopic)} Question
 * @typedef {{ heading: string, details: HTMLElement, answers: [Answer, string][] }} Wording
 */

/** @param {string} site */
export const siteName = (site) => ({ '*': 'any site', 'file://': 'the files on this computer' })[site] ?? site;

/** @type {(question: Question) => Wording} */
export function describeQuestion(question) {
  if (question.type === 'request') return aboutRequest(question.client, question);
  return question.type === 'command' ? aboutCommand(question.client, question) : aboutSites(question.client, question);
}

/** @type {(client: string, topic: RequestTopic) => Wording} */
const aboutRequest = (client, { message }) => ({
  heading: 'Your turn in the page',
  details: create('dl', {}, ...term('From', client), ...term('Request', message)),
  answers: [
    ['no', 'Cancel'],
    ['for_now', 'Done'],
  ],
});

/** @type {(client: string, topic: CommandTopic) => Wording} */
function aboutCommand(client, { command, places }) {
  const where = places.flatMap(({ title, address, element }) => [
    ...term('Page', create('div', {}, title), create('code', {}, address)),
    ...(element ? term('Element', create('code', {}, element)) : []),
  ]);
  return {
    heading: 'Allow this command?',
    details: create('dl', {}, ...term('From', client), ...where, ...term('Command', create('pre', {}, command))),
    answers: [
      ['no', 'Deny'],
      ['for_now', 'Allow'],
    ],
  };
}

/** @type {(client: string, topic: SitesTopic) => Wording} */
function aboutSites(client, { permit, sites, grant }) {
  const isOne = sites.length === 1;
  const [place, these] = isOne ? [siteName(sites[0]), 'This site'] : [`${sites.length} sites`, 'These sites'];
  const lasts = client === 'Command line' ? 'for an hour' : 'until it leaves, or for an hour';
  /** @type {[Answer, string][]} */
  const named = [
    ['for_now', `${these} for now: ${lasts}`],
    ['always', `${these} always, for every client`],
  ];
  return {
    heading: permit === 'script' ? `Let a client run its own scripts on ${place}?` : `Let a client use ${place}?`,
    details: create(
      'dl',
      {},
      ...term('From', client),
      ...(isOne ? [] : term('Sites', sites.map(siteName).join(', '))),
      ...term('It could', permit === 'script' ? SCRIPT_POWERS : visitPowers(grant)),
      ...(permit === 'visit' && !grant.write && sites[0] !== '*' ? term('With “always”', OTHERS_POWERS) : []),
    ),
    answers: [['no', 'No'], ...(sites[0] === '*' ? [] : named), ['any_site', `Any site: ${lasts}`]],
  };
}

const OTHERS_POWERS = 'other clients could also click and type there, if their flags allow it.';

const SCRIPT_POWERS =
  'do anything that you can there, unseen, and read your cookies, saved data and the passwords in its forms. ' +
  'With those, somebody could stay signed in as you.';

/** @param {Grant} grant */
function visitPowers({ write, sensitive }) {
  const powers = [
    'read the pages that you are signed in to',
    write && 'click and type as you',
    sensitive && 'take your cookies and passwords there',
  ];
  return `${powers.filter(Boolean).join('; ')}.`;
}

/**
 * @param {string} name
 * @param {(Node | string)[]} value
 */
function term(name, ...value) {
  return [create('dt', {}, name), create('dd', {}, ...value)];
}
