//! Decoding, resizing and cropping images, and choosing among boxes.

use super::*;

pub fn decoded(node: Node) -> Option<Dims> {
    Some(vec![DYNAMIC, DYNAMIC, node.attr("channels").map(|it| if it == 0 { DYNAMIC } else { it })?])
}

pub fn encode_png(node: Node) -> Option<Dims> {
    Some(split_last::<3>(&node.shape(0)?)?.0.to_vec())
}

pub fn resize(node: Node) -> Option<Dims> {
    resized(node, node.dims::<4>(0)?[0], 1)
}

pub fn crop_and_resize(node: Node) -> Option<Dims> {
    resized(node, merge(node.dims::<2>(1)?[0], node.dims::<1>(2)?[0])?, 3)
}

pub fn crop_and_resize_grad_image(node: Node) -> Option<Dims> {
    nn::given_shape(node, 3, 4)
}

pub fn non_max_suppression(node: Node) -> Option<Shapes> {
    let selected = Some(vec![if node.flag("pad_to_max_output_size")? { node.size(2) } else { DYNAMIC }]);
    let lists = if node.name().ends_with('4') { 1 } else { 2 };
    Some([vec![selected; lists], vec![Some(Vec::new())]].concat())
}

pub fn combined_non_max_suppression(node: Node) -> Option<Shapes> {
    let ([batch, ..], [_, _, classes], mut count) = (node.dims::<4>(0)?, node.dims(1)?, node.size(3));
    if node.flag("pad_per_class")? {
        count = known(count, multiply(node.size(2), classes), |a, b| Some(a.min(b)));
    }
    Some([vec![batch, count, 4], vec![batch, count], vec![batch, count], vec![batch]].map(Some).into())
}

/// Images with the channels of operand 0, and the height and width that operand `size` holds.
fn resized(node: Node, batch: i64, size: usize) -> Option<Dims> {
    merge(node.dims::<1>(size)?[0], 2)?;
    Some([vec![batch], node.ints(size).unwrap_or(vec![DYNAMIC; 2]), vec![node.dims::<4>(0)?[3]]].concat())
}
