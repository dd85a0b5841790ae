export interface Demo {
  /** Of its page and its script. */
  readonly name: string;
  readonly label: string;
  readonly title: string;
  readonly blurb: string;
  /** The files worth reading after its own script. */
  readonly more?: readonly string[];
}

export const DEMOS: readonly Demo[] = [
  {
    name: 'index',
    label: 'Viewer',
    title: 'Open any glTF',
    blurb: 'Drop a .glb, or a .gltf with its files or its folder. An .hdr becomes the light. Nothing is uploaded.',
    more: [
      'viewer/exhibit.ts', 'viewer/clip-bounds.ts', 'viewer/files.ts', 'viewer/selection.ts', 'props/studio.ts',
      'props/still-life.ts',
    ],
  },
  {
    name: 'configurator',
    label: 'Configurator',
    title: 'Ready for the shop',
    blurb: 'A glTF file with variants, on a transparent canvas. The page shows through the glass and the shadow. ' +
      'Point at a part to name it.',
    more: ['configurator/download.ts', 'configurator/blender.ts', 'configurator/write-gltf.ts', 'props/lathe.ts'],
  },
  {
    name: 'island',
    label: 'Island',
    title: 'A look of your own',
    blurb: 'Toon light, ink, foam and mist are a few lines of WGSL each. Drag on the land to shape or paint it, and ' +
      'on the sea to turn. A stroke uploads only what it touches.',
    more: [
      'island/toon.wgsl', 'island/ink.wgsl', 'island/ground.wgsl', 'island/water.wgsl', 'island/mist.wgsl',
      'island/terrain.ts', 'island/mist.ts', 'island/fox.ts', 'island/scenery.ts', 'island/toon.ts', 'shell/drag.ts',
    ],
  },
  {
    name: 'engine',
    label: 'Engine',
    title: 'Cut it open',
    blurb: 'One plane cuts the parts, their shadows and the heat of the exhaust, which is a 3D texture. Drag a box ' +
      'rightwards to select what it holds, or leftwards for all that it touches.',
    more: ['engine/volume.wgsl', 'engine/exhaust.ts', 'engine/box-selection.ts', 'engine/turbojet.ts', 'shell/drag.ts'],
  },
  {
    name: 'resilience',
    label: 'Resilience',
    title: 'Never a blank canvas',
    blurb: 'Change the graphics API in mid-swing, or take the device away as a driver crash would. Nothing is ' +
      'loaded again, and the pendulums keep their time.',
  },
  {
    name: 'thumbnails',
    label: 'Thumbnails',
    title: 'A hundred canvases',
    blurb: 'A browser allows about 16 WebGL contexts. These renderers share one, and one copy of each asset, with no ' +
      'option to set. Drop a glTF model to see it in all of them.',
    more: ['thumbnails/product.ts'],
  },
  {
    name: 'editor',
    label: 'Editor',
    title: 'Draw it every frame',
    blurb: 'The grid, the handles, the labels and the panel are immediate-mode calls, with no HTML and no buffer to ' +
      'manage. Drag an object across the floor, or one of its arrows.',
    more: ['editor/markers.ts', 'editor/hud.ts', 'editor/dragging.ts'],
  },
  {
    name: 'lighting',
    label: 'Lighting',
    title: 'Hundreds of lights',
    blurb: 'Every firefly is a point light, and a pixel pays only for those that reach it. The lantern casts ' +
      'shadows all around.',
  },
  {
    name: 'crowds',
    label: 'Crowds',
    title: 'A city in a few draws',
    blurb: 'Each building is an ordinary node, culled and batched for you. The traffic is one instancer, moved in ' +
      'bulk. The map is a second view of the same scene.',
    more: ['crowds/buildings.ts', 'crowds/traffic.ts'],
  },
  {
    name: 'cloud',
    label: 'Point cloud',
    title: 'Five million points',
    blurb: 'A laser survey of a valley, five thousand kilometres from the origin of its map. It is one mesh and one ' +
      'draw, coloured through a ramp in the shader. Click a point to read its coordinates.',
    more: ['cloud/ramp.wgsl', 'cloud/survey.ts', 'cloud/terrain.ts'],
  },
  {
    name: 'shaders',
    label: 'Shaders',
    title: 'Written once',
    blurb: 'Two materials and an effect, each from one WGSL file. The build makes the GLSL, and the renderer adds ' +
      'the light and the shadows.',
    more: ['shaders/ripple.wgsl', 'shaders/dissolve.wgsl', 'shaders/engraving.wgsl'],
  },
  {
    name: 'compare',
    label: 'Side by side',
    title: 'The same pixels',
    blurb: 'Two renderers share one scene. Each frame is read back from both, and every pixel is compared.',
    more: ['compare/difference.ts'],
  },
  {
    name: 'conformance',
    label: 'Conformance',
    title: 'Check this device',
    blurb: 'The test suite, on your own GPU. A scene passes if its probes have the values worked out in advance and ' +
      'the backends agree away from edges, also after a switch and a lost device.',
  },
];
