//! Stacks and tensor arrays. Each is a variable that holds a [`List`].

use relit_eval::{Custom, FromOperand, Group};
use relit_ir::{Map, Name, Type};

use super::lists::{List, Partial};
use super::*;
use crate::tf_type::ShapeAttr;

#[derive(Clone, Default)]
struct Container {
    list: List,
    grows: bool,
    /// A gradient array adds up what is written to one place.
    adds: bool,
    gradients: Map<Name, Variable>,
}

impl Custom for Container {
    fn kind(&self) -> &'static str {
        "array"
    }

    fn parts(&self) -> Vec<Datum> {
        self.list.parts()
    }
}

impl Container {
    fn into_variable(self) -> Variable {
        Variable::holding(Some(Datum::custom(self)))
    }
}

/// The scalar that only orders the ops on an array.
fn flow() -> Scalar {
    Element::F32.of_i64(0)
}

fn partial(shape: Option<ShapeAttr>) -> Partial {
    Partial(shape.and_then(|shape| shape.dims().map(Vec::from)))
}

pub fn stack(limit: i64) -> Result<Variable> {
    Ok(Container { list: List::empty(Partial(None), limit)?, ..Container::default() }.into_variable())
}

pub fn array(size: i64, shape: Option<ShapeAttr>, grows: bool) -> Result<(Variable, Scalar)> {
    Ok((
        Container { list: List::reserved(partial(shape), size)?, grows, ..Container::default() }.into_variable(),
        flow(),
    ))
}

/// An operand that is a stack or an array, with what it holds.
pub struct Handle<'a> {
    variable: &'a Variable,
    held: Container,
}

impl<'a> FromOperand<'a> for Handle<'a> {
    fn from_operand(group: Group<'a>) -> Result<Handle<'a>> {
        let variable = group.only()?.variable()?;
        Ok(Handle { variable, held: variable.read()?.downcast::<Container>()?.clone() })
    }
}

impl Handle<'_> {
    fn store(self, list: List) {
        self.variable.assign(Datum::custom(Container { list, ..self.held }));
    }

    pub fn push(self, item: Datum) -> Result<Datum> {
        let list = self.held.list.pushed(item.clone())?;
        self.store(list);
        Ok(item)
    }

    pub fn pop(self, ty: Type) -> Result<Datum> {
        let (list, item) = self.held.list.popped(Partial(None), ty)?;
        self.store(list);
        Ok(item)
    }

    pub fn size(self) -> Option<Scalar> {
        self.held.list.size()
    }

    pub fn read(self, index: i64, ty: Type) -> Result<Datum> {
        self.held.list.item(index, Partial(None), ty)
    }

    pub fn gather(self, indices: Vec<i64>, shape: Option<ShapeAttr>, ty: Type) -> Result<Tensor<'static>> {
        self.held.list.gathered(indices, partial(shape), ty)
    }

    pub fn concat(self, ty: Type) -> Result<[Tensor<'static>; 2]> {
        self.held.list.joined(Partial(None), Vec::new(), ty)
    }

    fn write_all(self, items: impl IntoIterator<Item = (i64, Datum)>) -> Result<Scalar> {
        let write = |list: List, (index, item): (i64, Datum)| {
            let old = usize::try_from(index).ok().and_then(|place| list.items.get(place)?.clone());
            (old.is_none() || self.held.adds).or_trap(format_args!("item {index} of the array is written twice"))?;
            list.with_item(index, lists::add(old.into_iter().chain([item]).collect())?, self.held.grows)
        };
        let list = items.into_iter().try_fold(self.held.list.clone(), write)?;
        self.store(list);
        Ok(flow())
    }

    pub fn write(self, index: i64, item: Datum) -> Result<Scalar> {
        self.write_all([(index, item)])
    }

    pub fn scatter(self, indices: Vec<i64>, rows: &Tensor) -> Result<Scalar> {
        let items = unpack(rows, 0, indices.len()).valid()?;
        self.write_all(indices.into_iter().zip(items.into_iter().map(Datum::from)))
    }

    pub fn split(self, joined: &Tensor, lengths: Vec<i64>) -> Result<Scalar> {
        self.write_all((0..).zip(split_sizes(joined, lengths, 0).valid()?.into_iter().map(Datum::from)))
    }

    /// The array of this one's gradients for `source`, which is made on first use.
    pub fn gradient(mut self, source: Name) -> Result<(Variable, Scalar)> {
        // Where nothing is written, the gradient is zeros of the item's shape.
        let zeros = self.held.list.items.iter().map(|item| item.clone().map(lists::zeros_like).transpose());
        let list = List { items: zeros.collect::<Result<_>>()?, ..self.held.list.clone() };
        let new = Container { list, adds: true, ..Container::default() };
        let gradient = self.held.gradients.entry(source).or_insert_with(|| new.into_variable()).clone();
        self.variable.assign(Datum::custom(self.held));
        Ok((gradient, flow()))
    }
}
