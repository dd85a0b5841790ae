import { checkOptions } from '../math/options';
import { assignOptions, Material, MATERIAL_OPTIONS, type MaterialOptions } from './material';
import { UNLIT_TYPE } from './material-type';

/** Shows its colour as it is, whatever the lights. */
export class UnlitMaterial extends Material {
  constructor(options: MaterialOptions = {}) {
    super(UNLIT_TYPE, options?.name);
    assignOptions(this, checkOptions(this, options, MATERIAL_OPTIONS));
  }
}
