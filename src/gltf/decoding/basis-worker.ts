import { startBasis } from './basis-codec';
import { serve } from './serve';

serve(startBasis);
