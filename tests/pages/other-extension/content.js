function newFrame() {
  const frame = Object.assign(document.createElement('iframe'), { src: chrome.runtime.getURL('frame.html') });
  frame.onload = () => fetch('/frame-shown');
  return frame;
}

document.addEventListener('show-frame', () => document.body.append(newFrame()));

// A menu in a closed shadow root, which opens over whatever lies below the field.
let menu;
document.addEventListener('focusin', ({ target }) => {
  if (!target.matches('[data-menu]')) return;
  menu?.remove();
  menu = document.body.appendChild(document.createElement('pass-menu'));
  menu.style.cssText = 'position: fixed; top: 0; left: 200px';
  const root = menu.attachShadow({ mode: 'closed' });
  setTimeout(() => root.append(newFrame()), 10);
});
