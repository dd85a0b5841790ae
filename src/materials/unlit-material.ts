import { assignOptions, Material, type MaterialOptions } from './material';
import { UNLIT_TYPE } from './material-type';

/** Shows its colour as it is, whatever the lights. */
export class UnlitMaterial extends Material {
  constructor(options: MaterialOptions = {}) {
    super(UNLIT_TYPE, options.name);
    assignOptions(this, options);
  }
}
