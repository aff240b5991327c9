//! Affine maps and integer sets.

use relit_affine::BinaryOp;
use relit_ir::{AffineExpr, AffineMap, Attr, AttrKind, IntegerSet, MAX_NESTING, Map};

use super::numbers::small_magnitude;
use super::{Parse, Parser, ascii};
use crate::TokenKind;

/// The dimensions and symbols that a map or set declares.
type Identifiers<'a> = Map<&'a [u8], AffineExpr>;

const PRODUCTS: [(&str, BinaryOp); 4] =
    [("*", BinaryOp::Mul), ("floordiv", BinaryOp::FloorDiv), ("ceildiv", BinaryOp::CeilDiv), ("mod", BinaryOp::Mod)];

impl<'a> Parser<'a> {
    /// `affine_map<...>` or `affine_set<...>`.
    pub(super) fn affine_attr(&mut self) -> Parse<Attr> {
        let wants_map = self.advance() == b"affine_map";
        let context = if wants_map { " in affine map" } else { " in integer set" };
        self.expect_in("<", context)?;
        let position = self.position();
        let attr = self.affine_map_or_set()?;
        match (wants_map, attr.as_affine_map()) {
            (true, None) => Err(self.fail_at(position, "expected AffineMap, but got IntegerSet")),
            (false, Some(_)) => Err(self.fail_at(position, "expected IntegerSet, but got AffineMap")),
            _ => self.expect_in(">", context).map(|()| attr),
        }
    }

    /// `(d0)[s0] -> (...)` or `(d0)[s0] : (...)`.
    pub fn affine_map_or_set(&mut self) -> Parse<Attr> {
        let mut names = Identifiers::new();
        let dims = self.affine_identifiers("()", " in dimensional identifier list", AffineExpr::dim, &mut names)?;
        let symbols = if self.at("[") {
            self.affine_identifiers("[]", " in symbol list", AffineExpr::symbol, &mut names)?
        } else {
            0
        };
        if self.eat("->") {
            let results = self.list_in("()", " in affine map range", |parser| parser.affine_sum(&names))?;
            return Ok(Attr::new(AttrKind::AffineMap(AffineMap { dims, symbols, results })));
        }
        if !self.eat(":") {
            return Err(self.unexpected("expected '->' or ':'"));
        }
        let mut constraints =
            self.list_in("()", " in integer set constraint list", |parser| parser.affine_constraint(&names))?;
        if constraints.is_empty() {
            constraints.push((AffineExpr::constant(0), true));
        }
        Ok(Attr::new(AttrKind::IntegerSet(IntegerSet { dims, symbols, constraints })))
    }

    fn affine_identifiers(
        &mut self,
        brackets: &str,
        context: &str,
        make: fn(u32) -> AffineExpr,
        names: &mut Identifiers<'a>,
    ) -> Parse<u32> {
        let mut count = 0;
        self.list_in(brackets, context, |parser| {
            if parser.kind() != TokenKind::Word {
                return Err(parser.unexpected("expected bare identifier"));
            }
            if names.insert(parser.spelling(), make(count)).is_some() {
                return Err(parser.fail(format_args!("redefinition of identifier '{}'", ascii(parser.spelling()))));
            }
            parser.advance();
            count += 1;
            Ok(())
        })?;
        Ok(count)
    }

    /// An expression that is `>= 0`, or `== 0` if the flag is set.
    fn affine_constraint(&mut self, names: &Identifiers) -> Parse<(AffineExpr, bool)> {
        let left = self.affine_sum(names)?;
        let relation = self.spelling();
        if !(matches!(relation, b">" | b"<" | b"=") && !self.advance().is_empty() && self.eat("=")) {
            return Err(self.fail("expected '== affine-expr' or '>= affine-expr' at end of affine constraint"));
        }
        let right = self.affine_sum(names)?;
        Ok((if relation == b"<" { right - left } else { left - right }, relation == b"="))
    }

    /// An expression over the dimensions and symbols in `names`.
    pub fn affine_sum(&mut self, names: &Identifiers) -> Parse<AffineExpr> {
        let mut sum = self.affine_product(names, false)?;
        while self.at("+") || self.at("-") {
            let adds = self.advance() == b"+";
            let term = self.affine_product(names, true)?;
            sum = self.within_depth(if adds { sum + term } else { sum - term })?;
        }
        Ok(sum)
    }

    fn affine_product(&mut self, names: &Identifiers, follows_operator: bool) -> Parse<AffineExpr> {
        let mut product = self.affine_operand(names, follows_operator)?;
        while let Some(&(operator, op)) = PRODUCTS.iter().find(|(operator, _)| self.at(operator)) {
            let position = self.position();
            self.advance();
            let factor = self.affine_operand(names, true)?;
            if !(factor.is_symbolic_or_constant() || op == BinaryOp::Mul && product.is_symbolic_or_constant()) {
                let culprit = match op {
                    BinaryOp::Mul => "at least one of the multiply operands".to_owned(),
                    _ => format!("right operand of {operator}"),
                };
                let message = format_args!("non-affine expression: {culprit} has to be either a constant or symbolic");
                return Err(self.fail_at(position, message));
            }
            product = self.within_depth(AffineExpr::binary(op, product, factor))?;
        }
        Ok(product)
    }

    /// A long chain of terms is as deep a tree as nested parentheses are.
    fn within_depth(&self, expr: AffineExpr) -> Parse<AffineExpr> {
        if expr.depth() as usize > MAX_NESTING { Err(self.too_deep(self.position())) } else { Ok(expr) }
    }

    fn affine_operand(&mut self, names: &Identifiers, follows_operator: bool) -> Parse<AffineExpr> {
        let operand = match self.kind() {
            TokenKind::Word => names.get(self.spelling()).cloned().ok_or("use of undeclared identifier"),
            TokenKind::Integer => {
                let value = small_magnitude(self.spelling()).and_then(|value| value.try_into().ok());
                value.map(AffineExpr::constant).ok_or("constant too large for index")
            }
            TokenKind::Value => Err("unexpected ssa identifier"),
            _ if self.eat("(") => {
                if self.at(")") {
                    return Err(self.fail("no expression inside parentheses"));
                }
                let inside = self.nested(|parser| parser.affine_sum(names))?;
                return self.expect(")").map(|()| inside);
            }
            _ if self.eat("-") => {
                let operand = self.nested(|parser| parser.affine_operand(names, follows_operator));
                return operand
                    .map(|operand| -operand)
                    .map_err(|error| error.then(self.fail("missing operand of negation")));
            }
            _ if follows_operator => Err("missing right operand of binary operator"),
            _ if self.at("+") || self.at("*") => Err("missing left operand of binary operator"),
            _ => Err("expected affine expression"),
        };
        let operand = operand.map_err(|problem| self.fail(problem))?;
        self.advance();
        Ok(operand)
    }
}
