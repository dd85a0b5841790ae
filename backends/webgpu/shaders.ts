import type { PipelineFailure } from '../../src/backend';

const STAGES = ['vertex', 'fragment'] as const;

/** The first fault in either shader, or else what WebGPU said of the pipeline. */
export async function describeFailure(
  modules: Record<(typeof STAGES)[number], GPUShaderModule>,
  error: GPUError,
): Promise<PipelineFailure> {
  for (const stage of STAGES) {
    const fault = (await modules[stage].getCompilationInfo()).messages.find(({ type }) => type === 'error');
    if (fault) return { message: fault.message, stage, line: fault.lineNum || undefined };
  }
  return { message: error.message };
}
