// Real applications are recorded, then replayed on a fresh database whose rows come in another order.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startDjango, startSqliteWeb } from '../support/applications.js';
import { text, useRecording } from '../support/person.js';

const { browser, record, replay } = useRecording();

test("Django's admin site", async (t) => {
  const { url, run } = await startDjango(t);
  const seed = (users, groups) =>
    run(`User.objects.exclude(username="root").delete(); Group.objects.all().delete()
for name in ${JSON.stringify(users)}: User.objects.create(username=name)
for name in ${JSON.stringify(groups)}: Group.objects.create(name=name)`);
  await run('User.objects.create_superuser("root", password="quiet-gate-42")');

  await t.test('signing in and changing a user', async () => {
    await seed(['bo', 'cy'], ['Diggers', 'Weeders']);
    const { steps, lines } = await record('promote', `${url}/admin/login/?next=/admin/`, async (person) => {
      await person.write('#id_username', 'root');
      await person.press('Tab');
      await person.type('quiet-gate-42');
      await Promise.all([person.page.waitForNavigation(), person.press('Enter')]);
      await person.follow(text('Users'));
      await person.follow(text('cy'));
      await person.write('#id_first_name', 'Cy');
      await person.clickAll('[for=id_is_staff]', text('Weeders'), '#id_groups_add');
      await person.follow('[name=_save]');
      await person.follow(text('Log out'));
    });
    assert.deepEqual(steps, [
      'fill Username root',
      'fill Password "$1"',
      'press Enter',
      'click Users',
      'click text=cy',
      "fill 'First name' Cy",
      "check 'Staff status'",
      "select 'Available groups' Weeders",
      "click 'Choose selected groups'",
      'click Save',
      "click 'LOG OUT'",
    ]);
    assert.doesNotMatch(lines.join('\n'), /quiet-gate/);
    await seed(['cyril', 'cy', 'al', 'bo'], ['Weeders', 'Beekeepers', 'Diggers']);
    await replay('script run promote', /password is missing/);
    await replay('script run promote quiet-gate-42');
    const changed = 'User.objects.filter(is_staff=True, is_superuser=False)';
    assert.equal(
      await run(`print(*${changed}.values_list("username", "first_name", "groups__name"))`),
      "('cy', 'Cy', 'Weeders')",
    );
  });

  await t.test('deleting chosen rows', async () => {
    await browser.ok(`open ${url}/admin/; fill Username root; fill Password quiet-gate-42; click 'Log in'`);
    await seed(['bo', 'cy', 'di'], []);
    const { steps } = await record('purge', `${url}/admin/auth/user/`, async (person) => {
      await person.clickAll(...['bo', 'di'].map((name) => `::-p-xpath(//tr[th="${name}"]//input)`));
      await person.click('[name=action]');
      await person.press('ArrowDown', 'Enter');
      await person.follow('[name=index]');
      await person.follow('#content [type=submit]');
    });
    assert.deepEqual(steps, [
      ...['bo', 'di'].map((name) => `check 'Select this object for an action - ${name}' --in ${name}`),
      "select Action 'Delete selected users'",
      'click Go',
      "click 'Yes, I’m sure'",
    ]);
    await seed(['dido', 'di', 'al', 'bob', 'bo'], []);
    await replay('script run purge');
    assert.equal(await run('print(*User.objects.order_by("username"))'), 'al bob dido root');
  });
});

test('sqlite-web: a row is added, one changed and one deleted', async (t) => {
  const { url, run } = await startSqliteWeb(
    t,
    'create table plots (id integer primary key, holder text, rent integer)',
  );
  const seed = (...holders) =>
    run('delete from plots', ...holders.map((holder) => `insert into plots (holder, rent) values ('${holder}', 40)`));
  const inRow = (holder, title) => `::-p-xpath(//tr[td[normalize-space()="${holder}"]]//a[@title="${title}"])`;
  await seed('Al Reed', 'Bo Marsh', 'Cy Holt');
  const { steps } = await record('rents', `${url}/plots/content/`, async (person) => {
    await person.follow(inRow('Bo Marsh', 'Edit'));
    await person.click('[name=chk_rent]');
    await person.write('[name=rent]', '55');
    await person.follow('form button[type=submit].btn-primary');
    await person.follow(text('Content'));
    await person.follow(inRow('Al Reed', 'Delete'));
    await person.follow('form button[type=submit].btn-danger');
    await person.follow(text('Insert'));
    await person.write('[name=holder]', 'Ann');
    await person.follow('form button[type=submit].btn-primary');
  });
  assert.deepEqual(steps, [
    "click Edit --in 'Bo Marsh'",
    "check 'Allow updating this column.' --in rent",
    'fill rent 55',
    'click Update',
    'click Content',
    "click Delete --in 'Al Reed'",
    'click Delete',
    'click Insert',
    'fill holder Ann',
    'click Insert --in form',
  ]);
  await seed('Cy Holt', 'Di Fenn', 'Al Reed', 'Bo Marsh');
  await replay('script run rents');
  assert.deepEqual(await run('select holder, rent from plots'), [
    ['Cy Holt', 40],
    ['Di Fenn', 40],
    ['Bo Marsh', 55],
    ['Ann', null],
  ]);
});
