import { startDraco } from './draco-codec';
import { serve } from './serve';

serve(startDraco);
