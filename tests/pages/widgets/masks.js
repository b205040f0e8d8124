import Inputmask from 'inputmask';

const MASKS = {
  Date: { alias: 'datetime', inputFormat: 'dd/MM/yyyy' },
  Price: { alias: 'currency' },
  Phone: { mask: '(999) 999-9999' },
};

for (const [label, mask] of Object.entries(MASKS)) {
  const field = Object.assign(document.createElement('input'), { ariaLabel: label });
  document.querySelector('main').append(field);
  new Inputmask(mask).mask(field);
}
