//! What depends on the data format of an op: some operands and results, and the attributes with an entry for each axis.

use relit_ir::tensor::permutation;
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf::{self, DataFormat};

const DATA_FORMAT: &str = "data_format";
/// The lists that go by axis, and how many entries each has for one.
const AXIS_LISTS: [(&str, usize); 4] = [("dilations", 1), ("explicit_paddings", 2), ("ksize", 1), ("strides", 1)];

/// The order of the axes that takes a tensor from one format to the other.
pub fn order_between(from: DataFormat, to: DataFormat) -> Option<[i64; 4]> {
    match (from, to) {
        (DataFormat::Nhwc, DataFormat::Nchw) => Some([0, 3, 1, 2]),
        (DataFormat::Nchw, DataFormat::Nhwc) => Some([0, 2, 3, 1]),
        _ => None,
    }
}

pub fn format_of(op: tf::LayoutSensitive, ir: &Ir) -> Option<DataFormat> {
    op.read(ir, DATA_FORMAT)
}

/// The positions of the operands that are images.
pub fn image_operands(op: tf::LayoutSensitive, ir: &Ir) -> &'static [usize] {
    match op.name(ir) {
        "tf.Conv2DBackpropFilter" => &[0, 2],
        "tf.Conv2DBackpropInput" => &[2],
        "tf.FusedBatchNormGradV3" => &[0, 1],
        _ => &[0],
    }
}

/// The result that is an image.
pub fn image_result(op: tf::LayoutSensitive, ir: &Ir) -> Option<Value> {
    (!op.is::<tf::Conv2DBackpropFilter>(ir)).then(|| op.result(ir))
}

/// Gives `op` the attributes and the result type that it has in another format. Its operands are the caller's to
/// change. With `spells_defaults` it gets the lists that it leaves out too.
pub fn set_format(op: tf::LayoutSensitive, to: DataFormat, spells_defaults: bool, ir: &mut Ir) -> Rewrite {
    let order = order_between(format_of(op, ir)?, to)?;
    // A bias takes other ranks too.
    let images = image_operands(op, ir).iter().map(|&index| op.operand(ir, index)).chain(image_result(op, ir));
    let ranks: Vec<usize> = images.filter_map(|image| image.ty(ir).rank()).collect();
    require(ranks.iter().all(|&rank| rank == order.len()) && !(ranks.is_empty() && op.is::<tf::BiasAdd>(ir)))?;
    let mut attrs = vec![NamedAttr::new(DATA_FORMAT, to)];
    for (name, width) in AXIS_LISTS.into_iter().filter(|&(name, _)| spells_defaults || op.has_attr(ir, name)) {
        let Some(list) = op.def(ir).attr(name).and(op.read::<Vec<i64>>(ir, name)) else { continue };
        let entries: Vec<&[i64]> = list.chunks(width).collect();
        require(list.is_empty() || list.len() == width * order.len())?;
        let permuted = if list.is_empty() { Vec::new() } else { permutation::pick(&entries, &order).concat() };
        attrs.push(NamedAttr::new(name, Attr::i64_list(&permuted)));
    }
    ir.add_attrs(op, attrs);
    if let Some(image) = image_result(op, ir) {
        ir.set_type(image, relit_rewrite::kit::transposed_type(image.ty(ir), &order));
    }
    Some(())
}

/// A transpose at the cursor, by a constant that holds `order`.
pub fn transpose(input: Value, constant: Value, order: &[i64], ir: &mut Ir) -> tf::Transpose {
    tf::Transpose::new(input, constant).result(relit_rewrite::kit::transposed_type(input.ty(ir), order)).insert(ir)
}

/// Makes the users of what `transpose` takes use what it gives.
pub fn interpose(transpose: tf::Transpose, ir: &mut Ir) {
    let input = transpose.x(ir);
    ir.replace_all_uses(input, transpose.y(ir));
    transpose.set_x(ir, input);
}
