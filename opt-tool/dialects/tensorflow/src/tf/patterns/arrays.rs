//! Ops on shapes, layouts and handles that can be done more simply.

use relit_ir::tensor::shape::broadcast;

use super::upgrades::gather_rows;
use super::*;

/// A bitcast to the same type changes nothing, and two in a row are one, unless three widths give another shape.
pub fn needless_bitcast(op: Bitcast, ir: &mut Ir) -> Rewrite {
    let input = op.input(ir);
    match ir.producer::<Bitcast>(input) {
        Some(inner) => {
            let size = |value: Value| Some(value.ty(ir).element().as_element()?.size());
            let [first, middle, last] = [size(inner.input(ir))?, size(input)?, size(op.result(ir))?];
            require(first == middle || middle == last || first == last)?;
            heir::<Bitcast>(op, ir, [inner.input(ir)]).replace(op, ir)
        }
        None => (input.ty(ir) == op.result_type(ir)).then(|| ir.replace(op, [input]))?,
    }
}

/// Packing one tensor of a static shape is a reshape.
pub fn single_pack(op: Pack, ir: &mut Ir) -> Rewrite {
    let [input] = *op.values(ir) else { return None };
    let shape = input.ty(ir).static_shape().and(op.result_type(ir).static_shape())?;
    let shape = shape.iter().all(|&size| i32::try_from(size).is_ok()).then(|| int_vector(ir, Type::i32(), shape))?;
    heir::<Reshape>(op, ir, [input, shape]).replace(op, ir)
}

/// A handle that is cast only to be read is read as it is.
pub fn read_through_cast(op: ReadVariableOp, ir: &mut Ir) -> Rewrite {
    let cast = ir.producer::<Cast>(op.resource(ir)).filter(|cast| tf_type::is_resource(cast.x(ir).ty(ir)))?;
    require(cast.users(ir).all(|user| user.is::<ReadVariableOp>(ir)))?;
    heir::<ReadVariableOp>(op, ir, [cast.x(ir)]).replace(op, ir)
}

/// Of two reshapes in a row only the second counts.
pub fn double_reshape(op: Reshape, ir: &mut Ir) -> Rewrite {
    let inner = ir.producer::<Reshape>(op.tensor(ir))?;
    heir::<Reshape>(op, ir, [inner.tensor(ir), op.shape(ir)]).replace(op, ir)
}

/// `reshape(x, shape(x))` is `x`.
pub fn reshape_to_own_shape(op: Reshape, ir: &mut Ir) -> Rewrite {
    let x = ir.producer::<Shape>(op.shape(ir))?.input(ir);
    (x == op.tensor(ir) && x.ty(ir) == op.result_type(ir)).then(|| ir.replace(op, [x]))?
}

/// The shapes of one tensor are a `tf.Shape`.
pub fn single_shape(op: ShapeN, ir: &mut Ir) -> Rewrite {
    let [input] = *op.input(ir) else { return None };
    Shape::build().operand(input).replace(op, ir)
}

/// The static shapes become constants, and the op keeps the others.
pub fn static_shapes(op: ShapeN, ir: &mut Ir) -> Rewrite {
    let pairs = op.input(ir).iter().copied().zip(op.results(ir).iter().copied());
    let (known, unknown): (Vec<_>, Vec<_>) = pairs.partition(|(input, _)| input.ty(ir).has_static_shape());
    let element = known.first().map(|(_, result)| result.ty(ir).element()).filter(|element| element.is_integer())?;
    for (input, result) in known {
        let dims = Dense::int_vector(element, input.ty(ir).shape().unwrap_or_default());
        let dims = Const::of(dims).result(result.ty(ir)).value(ir);
        ir.replace_all_uses(result, dims);
    }
    if !unknown.is_empty() {
        let (inputs, results): (Vec<Value>, Vec<Value>) = unknown.into_iter().unzip();
        let rest = ShapeN::build().operands(inputs).results(ir.types_of(&results)).insert(ir);
        results
            .into_iter()
            .enumerate()
            .for_each(|(index, result)| ir.replace_all_uses(result, rest.results(ir)[index]));
    }
    ir.erase(op)
}

/// An item of a list that is made from a tensor, and is only read, is a row of that tensor.
pub fn item_of_tensor(op: TensorListGetItem, ir: &mut Ir) -> Rewrite {
    let list = ir.producer::<TensorListFromTensor>(op.input_handle(ir))?;
    require(list.users(ir).all(|user| user.is::<TensorListGetItem>(ir)))?;
    gather_rows(ir, *op, list.tensor(ir), op.index(ir))
}

/// A user that broadcasts needs no tile that only repeats dimensions of size 1, if its result keeps its shape.
pub fn tile_before_broadcast(op: Tile, ir: &mut Ir) -> Rewrite {
    let (input, tiled) = (op.input(ir), op.output(ir));
    let (shape, multiples) = (input.ty(ir).static_shape()?, constant_ints(op.multiples(ir), ir)?);
    require(shape.iter().zip(multiples).all(|(&size, times)| size == 1 || times == 1))?;
    let can_do_without = |user: &Op| {
        let mut shapes =
            user.operands(ir).iter().map(|&it| if it == tiled { Some(shape) } else { it.ty(ir).static_shape() });
        let whole = shapes.try_fold(Vec::new(), |whole, next| broadcast(&whole, next?));
        user.has(ir, Flags::BROADCASTS) && whole.is_some() && whole.as_deref() == user.result_type(ir).shape()
    };
    let users: Set<Op> = tiled.users(ir).filter(can_do_without).collect();
    (!users.is_empty()).then(|| ir.replace_uses_if(tiled, input, |operand, ir| users.contains(&operand.user(ir))))
}
