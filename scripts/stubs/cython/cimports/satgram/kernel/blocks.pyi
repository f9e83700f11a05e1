from satgram.kernel.blocks import Blocks as Blocks
