import { MAIN_SCENES, draws } from '../engines/index.js';
import { findModels } from './measure-load.js';

/**
 * @typedef {object} Case One visit to a fresh browser.
 * @property {string} engine
 * @property {string} scene One of `SCENES`; or `cube`, `switch-static`, `switch-model`, `jobs`, or `load-` and a path.
 * @property {string} [model] The file that a load reads, from the folder of assets.
 * @property {string} api For a switch, the one that it starts on.
 * @property {number} scale Multiplies the scene's count.
 */

export const GROWTH = 10;
/** The heap of `static` at this scale is taken from its heap at full size, and `forest` is timed at both. */
export const TENTH = 0.1;

/** @param {Case} subject */
export function nameOf({ scene, api, engine, scale = 1 }) {
  return `${scene}-${api}-${engine}${scale === 1 ? '' : `-x${scale}`}`;
}

function cross(scenes, apis, engines, scales = [1]) {
  return scenes.flatMap((scene) => apis.flatMap((api) => engines.flatMap((engine) => (
    scales.map((scale) => ({ engine, scene, api, scale }))
  ))));
}

/** The cases that the options pick, each once. Those that are compared with each other run close together. */
export function planCases(options) {
  const { sections, scenes, apis, engines } = options;
  const models = sections.includes('load') ? findModels(options) : [];
  const bySection = {
    'frames': cross(scenes, apis, engines).filter(draws),
    'growth': [
      ...cross(scenes.filter((scene) => MAIN_SCENES.includes(scene)), apis, ['diptych'], [1, GROWTH]),
      ...cross(scenes.filter((scene) => scene === 'forest'), apis, ['diptych'], [1, TENTH]),
    ],
    'jobs': cross(['jobs'], apis, ['diptych']),
    'heap': cross(['static'], apis.slice(0, 1), ['diptych', 'three'], [1, TENTH]),
    'start-up': cross(['cube'], apis, engines).filter(draws),
    'switch': cross(['switch-static', 'switch-model'], apis.slice(0, 1), ['diptych']),
    'load': models.flatMap((model) => ['diptych', 'three'].map((engine) => ({ ...model, engine, api: 'webgl2' }))),
  };
  const cases = sections.flatMap((section) => bySection[section]).filter(({ engine }) => engines.includes(engine));
  return [...new Map(cases.map((subject) => [nameOf(subject), subject])).values()];
}
