export { MeshInstancer, type Instance, type InstanceOptions, type PackedInstances } from './mesh-instancer';
