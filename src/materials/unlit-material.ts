import { Material, type MaterialOptions } from './material';
import { defineMaterialType } from './material-type';

const UNLIT = defineMaterialType({ name: 'UnlitMaterial' });

/** Shows its colour as it is, whatever the lights. */
export class UnlitMaterial extends Material {
  constructor(options: MaterialOptions = {}) {
    super(UNLIT, options.name);
    this.assign(options);
  }
}
