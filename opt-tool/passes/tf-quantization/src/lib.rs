//! TensorFlow's own quantizer. A model goes through [`lift`], [`calibration`], [`library`] and [`quantize`], then
//! through [`xla`] if that is its target, and at last through [`saved_model`].

pub mod calibration;
pub mod casts_after_fake_quant;
pub mod fake_quant_to_casts;
mod kinds;
pub mod library;
pub mod lift;
pub mod optimize;
pub mod quantize;
pub mod saved_model;
pub mod settings;
mod table_order;
pub mod to_cpu;
pub mod weights;
pub mod xla;

use relit_rewrite::pass::AnyPass;

pub static PASSES: &[&AnyPass] = &[
    &calibration::aggregators::INSERT,
    &calibration::aggregators::TO_STATISTICS,
    &calibration::dump::PASS,
    &calibration::saver::PASS,
    &casts_after_fake_quant::PASS,
    &fake_quant_to_casts::PASS,
    &library::PASS,
    &lift::FUSED,
    &lift::WITH_WEIGHTS,
    &lift::prepare::PASS,
    &lift::units::PASS,
    &optimize::PASS,
    &quantize::PASS,
    &quantize::apply::FINISH,
    &quantize::apply::PASS,
    &quantize::flatten::PASS,
    &quantize::marks::ALL,
    &quantize::marks::WEIGHTS_ONLY,
    &saved_model::checkpoints::ADD_SAVE,
    &saved_model::checkpoints::DROP_CONSTANTS,
    &saved_model::checkpoints::RESTORE,
    &saved_model::hash_tables::PASS,
    &saved_model::insert_main::PASS,
    &saved_model::merge_functions::INITIALIZERS,
    &saved_model::merge_functions::SAVING,
    &saved_model::merge_resources::PASS,
    &saved_model::no_inlining::PASS,
    &saved_model::shape_constants::PASS,
    &saved_model::unfreeze::PASS,
    &to_cpu::WITHOUT_BF16,
    &to_cpu::WITHOUT_TPU,
    &weights::propagate::PASS,
    &weights::store::PASS,
    &xla::PASS,
    &xla::to_tf::PASS,
];
