import { createRenderer, OrbitControls, PerspectiveCamera } from 'diptych';
import { paintDifference } from './compare/difference';
import { STILL_LIFE_CORE, StillLife } from './props/still-life';
import { Studio } from './props/studio';
import { BACKEND_LABELS, type BackendName } from './shell/backends';
import { element } from './shell/element';
import { Page } from './shell/page';
import { facts } from './shell/panel';

const page = new Page('compare');
const panes = [0, 1, 2, 3].map(() => page.view.appendChild(element('div', { className: 'pane' })));
const [leftPane, rightPane, differencePane, figuresPane] = panes;
const difference = differencePane.appendChild(element('canvas', { role: 'img', ariaLabel: 'The difference' }));
differencePane.dataset.label = 'Difference';

// Scenes and assets know no device, so any number of renderers can draw them.
const scene = new Studio();
const stillLife = scene.add(new StillLife());
scene.surround(STILL_LIFE_CORE);
const camera = new PerspectiveCamera({ fov: 30, position: [2.2, 3, 10] });
const controls = new OrbitControls(camera, page.view, { onChange: page.redraw });
controls.frame(STILL_LIFE_CORE, { margin: 1.05 });

const options = { ...page.options, toneMapping: 'neutral' } as const;
const left = await createRenderer({ ...options, target: leftPane });
const right = await createRenderer({ ...options, target: rightPane, backends: [...options.backends].reverse() });
const [missing] = [...left.attempts, ...right.attempts];
if (missing) page.notify(`Both sides are ${BACKEND_LABELS[left.backend]} on this device. ${missing.message}`);

// The switch moves the left side, and the right takes the backend that it gave up.
left.on('backendchange', ({ from }) => right.switchBackend(from as BackendName));
right.on('backendchange', page.redraw);
right.on('resize', page.redraw);

page.panel.toggle('Brighten the right by 3%', false, (on) => (right.exposure = on ? 1.03 : 1));
page.panel.add(element('p', { className: 'hint' }, 'Teal pixels are off by 1 or 2 in 255, and coral by more.'));

page.run(left, async (seconds) => {
  stillLife.pose(seconds);
  scene.focus(camera);
  left.render(scene, camera);
  right.render(scene, camera);
  leftPane.dataset.label = BACKEND_LABELS[left.backend];
  rightPane.dataset.label = BACKEND_LABELS[right.backend];

  const [a, b] = await Promise.all([left.readPixels(), right.readPixels()]);
  // One side may be a frame ahead of the other during a resize.
  if (a.width !== b.width || a.height !== b.height) return;
  figuresPane.replaceChildren(facts(paintDifference(difference, a, b)));
});
