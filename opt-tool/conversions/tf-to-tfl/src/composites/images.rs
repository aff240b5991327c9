//! The composite functions of object detection and image processing.

use relit_rewrite::prelude::*;
use relit_tflite_dialects::tfl;
use relit_tflite_format::custom_options;

use super::{Composite, Fusion, check};

/// Its last four arguments only tune TensorFlow's algorithm.
pub fn suppression(composite: Composite, ir: &mut Ir) -> Fusion {
    composite.check_counts("non_max_suppression_padded_v2", 9, 2, ir)?;
    let is_single = composite.function.inputs(ir)[0].rank() == Some(2);
    check(is_single, "TFLite does not support batched input for non_max_suppression_padded")?;
    composite.become_op(ir, |arguments| NewOp::new(tfl::NonMaxSuppressionV4::DEF).operands(&arguments[..5]));
    Ok(())
}

pub fn detection(composite: Composite, name: &str, attrs: Attr, ir: &mut Ir) -> Fusion {
    composite.check_counts(name, 3, 4, ir)?;
    let int = |key: &str| {
        let number = attrs.get(key).and_then(|value| value.as_bool().map(i64::from).or(value.as_i64()));
        number
            .map(|number| NamedAttr::new(key, Attr::i64(number)))
            .ok_or(format!("{key} attribute is not set or not an integer"))
    };
    let float = |key: &str| {
        let number = attrs.get(key).and_then(Attr::as_f64);
        number
            .map(|number| NamedAttr::new(key, Attr::f32(number)))
            .ok_or(format!("{key} attribute is not set or not a float"))
    };
    let counts = ["max_detections", "max_classes_per_detection", "num_classes"].map(int);
    let numbers = ["nms_score_threshold", "nms_iou_threshold", "y_scale", "x_scale", "h_scale", "w_scale"].map(float);
    let options: Vec<NamedAttr> =
        counts.into_iter().chain(numbers).chain([int("use_regular_nms")]).collect::<Result<_, _>>()?;
    composite.become_custom(name, &custom_options(&options)?, ir);
    composite.set_implements(name, ir);
    Ok(())
}

/// Its options are the runtime's own record of a pool's parameters: ten `i32`.
pub fn unpooling(composite: Composite, attrs: Attr, ir: &mut Ir) -> Fusion {
    const NAME: &str = "MaxUnpooling2D";
    composite.check_counts(NAME, 2, 1, ir)?;
    let pair = |key: &str| -> Result<[i32; 2], String> {
        let Some(&[height, width]) = attrs.get(key).and_then(Attr::as_array) else {
            return Err(format!("'{key}' attribute for {NAME} must be set and has size of 2"));
        };
        let narrow = |number: Attr| i32::try_from(number.as_i64()?).ok();
        let numbers = narrow(height).zip(narrow(width));
        numbers.map(<[i32; 2]>::from).ok_or(format!("'{key}' attribute for {NAME} does not contain integer values"))
    };
    let ([height, width], [stride_h, stride_w]) = (pair("pool_size")?, pair("strides")?);
    let padding = match attrs.get("padding").and_then(Attr::as_str) {
        Some("SAME") => 1,
        Some("VALID") => 2,
        Some(_) => return Err(format!("Padding for {NAME} must be 'SAME' or 'VALID'")),
        None => return Err(format!("'padding' attribute for {NAME} is not set or not a string")),
    };
    let record = [padding, stride_w, stride_h, width, height, 0, 0, 0, 0, 0];
    composite.become_custom(NAME, &record.map(i32::to_le_bytes).concat(), ir);
    composite.set_implements(NAME, ir);
    Ok(())
}

pub fn warp(composite: Composite, ir: &mut Ir) -> Fusion {
    const NAME: &str = "DenseImageWarp";
    composite.check_counts(NAME, 2, 1, ir)?;
    let types = [composite.function.inputs(ir), composite.function.outputs(ir)].concat();
    for (part, ty) in ["Image", "Flow", "Output"].into_iter().zip(types) {
        check(ty.rank() == Some(4) && ty.element().is_f32(), format!("{part} should be a 4D float tensor"))?;
    }
    composite.become_custom(NAME, &[], ir);
    composite.set_implements(NAME, ir);
    Ok(())
}
