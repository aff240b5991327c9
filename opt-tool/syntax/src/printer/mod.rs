//! Prints ops, blocks and regions. Types and attributes are the work of the [`Writer`] that it derefs to.

mod file;
mod names;
mod users;

use std::ops::{ControlFlow, Deref, DerefMut};

pub use file::{op_to_string, print_file, print_op};
use names::Names;
use relit_ir::def::OPAQUE_PROPERTIES;
use relit_ir::text::{TextOptions, Writer};
use relit_ir::{Block, Flags, Ir, Location, NamedAttr, Op, Region, Type, Value, View, parallel};
use smallvec::SmallVec;

use crate::{DefaultDialect, Syntax, format};

const INDENT: usize = 2;

#[derive(Clone, Default)]
pub struct PrintOptions {
    pub text: TextOptions,
    /// Use no custom syntax. Only this is safe for IR that has not been verified.
    pub generic: bool,
    pub locations: bool,
    /// Use no aliases, and number values from the nearest isolated op.
    pub local_scope: bool,
    pub skip_regions: bool,
    /// Never give two values the same name, even in separate regions.
    pub unique_ids: bool,
    /// Name values after their named locations.
    pub names_from_locations: bool,
    /// Say in comments where each value is used.
    pub value_users: bool,
    /// Resources whose text is longer are left out.
    pub elide_resources_above: Option<usize>,
}

impl PrintOptions {
    fn unique_ids(&self) -> bool {
        self.unique_ids || self.generic
    }
}

/// What to print of a region's entry block.
#[derive(Clone, Copy)]
pub struct RegionStyle {
    /// Its header, if it has arguments.
    pub entry_args: bool,
    /// Its terminator.
    pub terminators: bool,
    /// Its header, if it is empty, so that it differs from a region without blocks.
    pub empty_block: bool,
}

impl RegionStyle {
    pub const FULL: RegionStyle = RegionStyle { entry_args: true, terminators: true, empty_block: false };
    /// For an op whose own syntax names the arguments.
    pub const WITHOUT_ARGS: RegionStyle = RegionStyle { entry_args: false, ..RegionStyle::FULL };
}

pub struct Printer<'a> {
    pub ir: &'a Ir,
    writer: Writer<'a>,
    options: &'a PrintOptions,
    names: &'a Names,
    indent: usize,
    default_dialect: &'static str,
}

impl<'a> Deref for Printer<'a> {
    type Target = Writer<'a>;

    #[inline]
    fn deref(&self) -> &Writer<'a> {
        &self.writer
    }
}

impl DerefMut for Printer<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.writer
    }
}

/// The pieces that custom syntax is made of.
impl Printer<'_> {
    /// Prints each item, with `, ` between them.
    #[inline]
    pub fn commas<T>(&mut self, items: impl IntoIterator<Item = T>, mut print: impl FnMut(&mut Self, T)) {
        let mut separator = "";
        for item in items {
            self.text(std::mem::replace(&mut separator, ", "));
            print(self, item);
        }
    }

    #[inline]
    pub fn value(&mut self, value: Value) {
        self.names.write(&mut self.writer, value, true);
    }

    pub fn values(&mut self, values: &[Value]) {
        self.commas(values.iter().copied(), Self::value);
    }

    pub fn value_types(&mut self, values: &[Value]) {
        let ir = self.ir;
        self.types(values.iter().map(|value| value.ty(ir)));
    }

    /// `%a, %b : t, u`, or nothing.
    pub fn typed_values(&mut self, values: &[Value]) {
        if !values.is_empty() {
            self.values(values);
            self.text(" : ");
            self.value_types(values);
        }
    }

    /// `(t, u) -> v`, from the types of these values.
    pub fn functional_type(&mut self, inputs: &[Value], results: &[Value]) {
        let ir = self.ir;
        let results: SmallVec<[Type; 4]> = results.iter().map(|result| result.ty(ir)).collect();
        self.function_type(inputs.iter().map(|input| input.ty(ir)), &results);
    }

    /// `%name: type {attrs} loc(...)`.
    pub fn argument(&mut self, arg: Value, attrs: &[NamedAttr]) {
        let ir = self.ir;
        self.value(arg);
        self.text(": ");
        self.ty(arg.ty(ir));
        self.optional_dictionary(" ", attrs.iter().copied());
        self.argument_location(arg);
    }

    /// ` loc(...)`, if locations are printed.
    pub fn argument_location(&mut self, arg: Value) {
        if self.options.locations {
            let location = arg.location(self.ir);
            self.text(" ");
            self.location(location);
        }
    }

    pub fn successor(&mut self, block: Block) {
        let number = self.names.block_number(block);
        self.text("^bb");
        self.number(number);
    }

    /// `prefix` and then a dictionary, unless there are no entries.
    #[inline]
    pub fn optional_dictionary(&mut self, prefix: &str, entries: impl IntoIterator<Item = NamedAttr>) -> bool {
        let mut entries = entries.into_iter().peekable();
        let has_entries = entries.peek().is_some();
        if has_entries {
            self.text(prefix);
            self.dictionary(entries);
        }
        has_entries
    }

    /// ` {...}` with the op's attributes but for those `elided`, unless that leaves none.
    pub fn attr_dict(&mut self, op: impl View, elided: &[&str]) {
        self.attr_dict_after(" ", op.op(), elided);
    }

    /// Like [`Printer::attr_dict`], as ` attributes {...}`.
    pub fn keyword_attr_dict(&mut self, op: impl View, elided: &[&str]) {
        self.attr_dict_after(" attributes ", op.op(), elided);
    }

    fn attr_dict_after(&mut self, prefix: &str, op: Op, elided: &[&str]) {
        self.optional_dictionary(
            prefix,
            op.attrs(self.ir).iter().copied().filter(|attr| !elided.contains(&attr.name.as_str())),
        );
    }

    /// Starts a new line at the current indentation.
    pub fn newline(&mut self) {
        self.writer.text("\n");
        self.writer.spaces(self.indent);
    }

    /// Runs `print` one level of indentation deeper.
    pub fn indented(&mut self, print: impl FnOnce(&mut Self)) {
        self.indent += INDENT;
        print(self);
        self.indent -= INDENT;
    }

    pub fn region(&mut self, region: Region, style: RegionStyle) {
        let ir = self.ir;
        if self.options.skip_regions {
            return self.text("{...}");
        }
        let own_dialect =
            region.parent(ir).and_then(|parent| parent.interface(ir)).map_or("", |DefaultDialect(name)| name);
        let outer_dialect = std::mem::replace(&mut self.default_dialect, own_dialect);
        self.text("{");
        for block in region.blocks(ir) {
            let is_entry = block.is_entry(ir);
            if !is_entry
                || style.entry_args && !block.args(ir).is_empty()
                || style.empty_block && block.first_op(ir).is_none()
            {
                self.block_header(block);
            }
            let hidden =
                block.last_op(ir).filter(|last| is_entry && !style.terminators && last.has(ir, Flags::TERMINATOR));
            self.indented(|printer| {
                if printer.options.value_users {
                    printer.argument_users(block);
                }
                let ops = block.ops(ir).filter(|&op| Some(op) != hidden);
                if printer.indent == INDENT { printer.top_level_ops(&Vec::from_iter(ops)) } else { printer.lines(ops) }
            });
        }
        self.newline();
        self.text("}");
        self.default_dialect = outer_dialect;
    }

    fn block_header(&mut self, block: Block) {
        let ir = self.ir;
        self.newline();
        self.successor(block);
        if !block.args(ir).is_empty() {
            self.text("(");
            self.commas(block.args(ir), |printer, &arg| printer.argument(arg, &[]));
            self.text(")");
        }
        self.text(":");
        let mut predecessors: Vec<Block> = block.predecessors(ir).collect();
        predecessors.sort_by_key(|&block| self.names.block_number(block));
        match predecessors.len() {
            0 if block.is_entry(ir) => {}
            0 => self.text("  // no predecessors"),
            1 => self.text("  // pred: "),
            count => write!(self, "  // {count} preds: "),
        }
        self.commas(predecessors, Self::successor);
    }
}

/// Whole ops.
impl Printer<'_> {
    fn lines(&mut self, ops: impl Iterator<Item = Op>) {
        for op in ops {
            self.newline();
            self.op(op);
        }
    }

    /// Prints the functions of a large module on all cores.
    fn top_level_ops<'o>(&mut self, ops: &'o [Op]) {
        const OPS_IN_A_BATCH: usize = 4000;
        let Printer { ir, options, names, indent, default_dialect, .. } = *self;
        let is_whole_module = ops.first().is_some_and(|first| first.ancestors(ir).count() == 1);
        let batch_count =
            if is_whole_module && !self.is_collecting_aliases() { ir.op_capacity() / OPS_IN_A_BATCH } else { 0 };
        if batch_count <= 4 || ops.len() <= 4 || parallel::thread_count() == 1 {
            return self.lines(ops.iter().copied());
        }
        let (forker, batch_len) = (self.forker(), ops.len().div_ceil(batch_count));
        let print = |batch: &'o [Op]| {
            let mut printer = Printer { ir, writer: forker.fork(), options, names, indent, default_dialect };
            printer.lines(batch.iter().copied());
            printer.writer.into_fork_text().ok_or(batch)
        };
        parallel::stream(ops.chunks(batch_len), print, |printed| {
            match printed {
                Ok(text) => self.bytes(&text),
                Err(batch) => self.lines(batch.iter().copied()),
            }
            self.flush_if_full();
            ControlFlow::Continue(())
        });
    }

    /// An op with its results and its location.
    fn op(&mut self, op: Op) {
        let ir = self.ir;
        if self.options.locations && self.is_collecting_aliases() {
            self.collect_trailing_location(op.location(ir));
        }
        let mut results = op.results(ir);
        while let Some(&first) = results.first() {
            let count = self.names.group_len(results);
            self.names.write(&mut self.writer, first, false);
            if count > 1 {
                write!(self, ":{count}");
            }
            results = &results[count..];
            self.text(if results.is_empty() { " = " } else { ", " });
        }
        self.op_without_results(op);
        self.trailing_location(op.location(ir));
        if self.options.value_users {
            self.result_users(op);
        }
        self.flush_if_full();
    }

    /// ` loc(...)` for an op, if locations are printed.
    pub fn trailing_location(&mut self, location: Location) {
        if self.options.locations && !self.is_collecting_aliases() {
            self.text(" ");
            self.location_or_alias(location);
        }
    }

    /// An op's name and all that follows it, in its custom syntax if it has one.
    pub fn op_without_results(&mut self, op: Op) {
        let def = op.def(self.ir);
        let fits = |syntax: &&Syntax| match syntax {
            Syntax::Format(format) => format.implies_types_of(op, self.ir),
            Syntax::Custom { .. } => op
                .interface(self.ir)
                .or_else(|| def.dialect_interface())
                .is_none_or(|crate::FitsSyntax(fits)| fits(op, self.ir)),
        };
        let Some(syntax) = format::syntax_of(def).filter(|syntax| !self.options.generic && fits(syntax)) else {
            self.quoted(def.name.as_bytes());
            return self.generic_form(op);
        };
        let short = def.name.strip_prefix(self.default_dialect).and_then(|rest| rest.strip_prefix('.'));
        self.text(short.filter(|short| !short.contains('.')).unwrap_or(def.name));
        match syntax {
            Syntax::Format(format) => format.print(self, op),
            Syntax::Custom { print, .. } => print(self, op),
        }
    }

    /// All that follows the name in the generic form.
    pub fn generic_form(&mut self, op: impl View) {
        let op = op.op();
        let (ir, def) = (self.ir, op.def(self.ir));
        if self.is_collecting_aliases() {
            return self.collect_generic(op);
        }
        self.text("(");
        self.values(op.operands(ir));
        self.text(")");
        if !op.successors(ir).is_empty() {
            self.text("[");
            self.commas(op.successors(ir).iter().copied(), Self::successor);
            self.text("]");
        }
        if let Some(properties) = op.attr(ir, OPAQUE_PROPERTIES) {
            self.bracketed(" ", |writer| writer.attr(properties));
        }
        if self.optional_dictionary(" <", op.attrs(ir).iter().copied().filter(|attr| def.attr(&attr.name).is_some())) {
            self.text(">");
        }
        if !op.regions(ir).is_empty() {
            self.text(" (");
            self.commas(op.regions(ir), |printer, &region| {
                printer.region(region, RegionStyle { empty_block: true, ..RegionStyle::FULL })
            });
            self.text(")");
        }
        self.optional_dictionary(" ", op.discardable_attrs(ir));
        self.text(" : ");
        self.functional_type(op.operands(ir), op.results(ir));
    }

    /// The order in which mlir-opt numbers the aliases of a generic op, which is not the order of the text.
    fn collect_generic(&mut self, op: Op) {
        let ir = self.ir;
        op.regions(ir).iter().for_each(|&region| self.region(region, RegionStyle::FULL));
        self.value_types(op.operands(ir));
        self.value_types(op.results(ir));
        op.attrs(ir).iter().filter(|attr| attr.name != OPAQUE_PROPERTIES).for_each(|attr| self.attr(attr.value));
    }
}
