//! Passes on `tf.data` pipelines and on the files that fill lookup tables.

pub mod decompose_reduce;
pub mod fuse_map_and_batch;
pub mod import_vocabularies;
