//! What a value holds at run time.

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

use relit_ir::Function;
use relit_ir::tensor::{Element, Scalar, Tensor};

use crate::{Fault, OrFault, Result};

/// Cheap to clone. What its numbers stand for is told by the type of the value that holds it: see
/// [`types`](crate::types).
#[derive(Clone)]
pub enum Datum {
    /// A tensor or vector, or a scalar as a tensor of rank 0. Quantized elements are their stored integers, and
    /// strings are their numbers in [`strings`](crate::strings).
    Tensor(Rc<Tensor<'static>>),
    Tuple(Rc<[Datum]>),
    /// Holds nothing: a token, a control edge, a witness or `none`.
    Token,
    Poison,
    Function(Function),
    /// A handle. Its clones refer to the same variable.
    Variable(Variable),
    Custom(Rc<dyn Custom>),
}

/// A dialect's own kind of datum, such as a list of tensors.
pub trait Custom: Any {
    /// What it is called when printed. Data of different kinds are never equal.
    fn kind(&self) -> &'static str;

    /// What it holds, to be printed and compared.
    fn parts(&self) -> Vec<Datum>;

    /// The bytes that it holds.
    fn size(&self) -> usize {
        self.parts().iter().map(Datum::size).sum()
    }
}

#[derive(Clone, Default)]
pub struct Variable(Rc<RefCell<Option<Datum>>>);

impl Variable {
    pub fn holding(content: Option<Datum>) -> Variable {
        Variable(Rc::new(RefCell::new(content)))
    }

    /// `None` until it is assigned.
    pub fn content(&self) -> Option<Datum> {
        self.0.borrow().clone()
    }

    pub fn read(&self) -> Result<Datum> {
        self.content().or_trap("it reads a variable that has no value")
    }

    pub fn assign(&self, content: impl Into<Datum>) {
        self.0.replace(Some(content.into()));
    }

    pub fn clear(&self) {
        self.0.take();
    }

    pub fn is(&self, other: &Variable) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Datum {
    pub fn custom(custom: impl Custom) -> Datum {
        Datum::Custom(Rc::new(custom))
    }

    /// An `i64` or `index`.
    pub fn index(value: i64) -> Datum {
        Element::I64.of_i64(value).into()
    }

    fn is_not(&self, wanted: &str) -> Fault {
        match self {
            Datum::Poison => Fault::poison("it reads poison"),
            _ => Fault::unsupported(format_args!("an operand that is not {wanted}")),
        }
    }

    pub fn tensor(&self) -> Result<&Tensor<'static>> {
        if let Datum::Tensor(tensor) = self { Ok(tensor) } else { Err(self.is_not("a tensor")) }
    }

    /// Copies the elements only if another datum shares them.
    pub fn into_tensor(self) -> Result<Tensor<'static>> {
        if let Datum::Tensor(tensor) = self { Ok(Rc::unwrap_or_clone(tensor)) } else { Err(self.is_not("a tensor")) }
    }

    /// The one element of a tensor of any rank.
    pub fn scalar(&self) -> Result<Scalar> {
        let tensor = self.tensor()?;
        tensor.get_linear(0).filter(|_| tensor.len() == 1).or_trap("an operand must have exactly one element")
    }

    /// Whether the one element is not zero.
    pub fn bool(&self) -> Result<bool> {
        Ok(!self.scalar()?.is_zero())
    }

    pub fn int(&self) -> Result<i64> {
        self.scalar()?.to_i64().or_trap("an operand must be an integer that fits in 64 bits")
    }

    pub fn ints(&self) -> Result<Vec<i64>> {
        self.tensor()?.to_i64s().or_trap("an operand must hold integers that fit in 64 bits")
    }

    pub fn tuple(&self) -> Result<&[Datum]> {
        if let Datum::Tuple(members) = self { Ok(members) } else { Err(self.is_not("a tuple")) }
    }

    pub fn variable(&self) -> Result<&Variable> {
        if let Datum::Variable(variable) = self { Ok(variable) } else { Err(self.is_not("a variable")) }
    }

    pub fn function(&self) -> Result<Function> {
        if let Datum::Function(function) = self { Ok(*function) } else { Err(self.is_not("a function")) }
    }

    pub fn downcast<T: Custom>(&self) -> Result<&T> {
        let custom = if let Datum::Custom(custom) = self { (&**custom as &dyn Any).downcast_ref() } else { None };
        custom.ok_or_else(|| self.is_not("of the kind that it takes"))
    }

    /// The bytes of the tensors in it. A variable's are not counted, since it may hold itself.
    pub fn size(&self) -> usize {
        match self {
            Datum::Tensor(tensor) => tensor.data().len(),
            Datum::Tuple(members) => members.iter().map(Datum::size).sum(),
            Datum::Custom(custom) => custom.size(),
            Datum::Token | Datum::Poison | Datum::Function(_) | Datum::Variable(_) => 0,
        }
    }
}

impl From<Tensor<'static>> for Datum {
    fn from(tensor: Tensor<'static>) -> Datum {
        Datum::Tensor(Rc::new(tensor))
    }
}

impl From<Scalar> for Datum {
    fn from(scalar: Scalar) -> Datum {
        Tensor::scalar(&scalar).map_or(Datum::Poison, Datum::from)
    }
}

impl From<bool> for Datum {
    fn from(value: bool) -> Datum {
        Scalar::Bool(value).into()
    }
}

impl From<Variable> for Datum {
    fn from(variable: Variable) -> Datum {
        Datum::Variable(variable)
    }
}
