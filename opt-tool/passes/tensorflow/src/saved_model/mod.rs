//! Passes on SavedModels: their exported functions, global tensors, assets and initializers.

pub mod add_exported_functions;
pub(crate) mod bound_inputs;
pub mod dedup_bound_inputs;
pub mod freeze_assets;
pub mod freeze_global_tensors;
pub mod initializer_to_function;
pub mod optimize_global_tensors;
pub mod remove_initializer_variables;
pub mod sink_assets;
pub mod strip_metadata;
pub(crate) mod written_handles;
