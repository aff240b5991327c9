//! The passes whose job it is to change what a function does.

const PASSES: &[&str] = &[
    // They give functions of certain names a meaning that their bodies need not have.
    "compose-uniform-quantized-type",
    // One drops all control edges, and the other puts new ones in their place.
    "tf-executor-split-into-island-per-op",
    "tf-executor-update-control-dependencies",
    // Its steps do the same, so its test compares only its input and its output.
    "tf-dialect-to-executor-v2",
    // The variables get their values from a checkpoint instead.
    "tf-saved-model-remove-vars-in-session-initializer",
    // They put a folder in front of a file's name.
    "tf-saved-model-asset-sinking",
    "tf-saved-model-freeze-assets",
    // They put ops without kernels in the place of others, or call those in another way.
    "lower-to-ifrt-restore-variable",
    "pre-parallel-tf-to-mlrt",
    "rewrite-cluster-to-ifrt-call",
    "sink-variable-as-named-array",
    "tf-mlrt-rewrite-ifrt-load-variable",
    "tf-restore-",
    "tfrt-fuse-tpu-compile-and-execute-ops",
    // They add or remove the ops that write files, read checkpoints or set up a TPU.
    "quant-add-dump-tensor-op",
    "quant-convert-tpu-model-to-cpu",
    "quant-insert-restore-op",
    "quant-merge-initializer-function-ops-to-main",
    "quant-merge-save-function-ops-to-main",
    "quant-remove-var-init-by-const",
    "tf-stablehlo-insert-calibration-statistics-saver",
    // It undoes quantization, with its clipping.
    "tfl-post-quantize-remove-qdq",
    // It turns infinities into the largest floats.
    "tfl-canonicalize-boundary-value",
    // They give a variable another name or type, and with that another made-up content.
    "quant-unfreeze-constants",
    "tf-lower-to-mlprogram-and-hlo",
    "tf-saved-model-lower-variable-ops-to-mlprogram",
    "tfl-quantize-variables",
];

/// Whether a word of a command line names one of them.
pub fn changes_results(word: &str) -> bool {
    PASSES.iter().any(|pass| word.contains(pass))
}
