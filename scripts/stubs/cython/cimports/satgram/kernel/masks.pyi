from satgram.kernel.masks import CompiledMasks as CompiledMasks
