//! The comments of `--mlir-print-value-users`, which say where each value is used.

use relit_ir::{Block, Op, Set, Value};

use super::Printer;

impl Printer<'_> {
    /// One line for each argument.
    pub(super) fn argument_users(&mut self, block: Block) {
        let ir = self.ir;
        for &arg in block.args(ir) {
            self.newline();
            self.text("// ");
            self.value(arg);
            self.text(if arg.is_unused(ir) { " is " } else { " is used by " });
            self.users(arg);
        }
    }

    /// The comment that ends an op's line.
    pub(super) fn result_users(&mut self, op: Op) {
        let (ir, results) = (self.ir, op.results(self.ir));
        if results.is_empty() {
            if !op.operands(ir).is_empty() {
                self.text(" // id: ");
                self.user(op);
            }
            return;
        }
        let Some(first) = op.users(ir).next() else { return self.text(" // unused") };
        let is_single = results.len() == 1 && first.results(ir).len() <= 1 && op.users(ir).all(|user| user == first);
        self.text(if is_single { " // user: " } else { " // users: " });
        let (open, close) = if results.len() > 1 { ("(", ")") } else { ("", "") };
        self.commas(results, |printer, &result| {
            printer.text(open);
            printer.users(result);
            printer.text(close);
        });
    }

    fn users(&mut self, value: Value) {
        let (ir, mut seen) = (self.ir, Set::new());
        self.text(if value.is_unused(ir) { "unused" } else { "" });
        self.commas(value.users(ir).filter(|&user| seen.insert(user)), Self::user);
    }

    /// An op goes by its results, or by a number of its own.
    fn user(&mut self, op: Op) {
        match self.names.op_number(op) {
            Some(number) => write!(self, "%{number}"),
            None => self.values(op.results(self.ir)),
        }
    }
}
