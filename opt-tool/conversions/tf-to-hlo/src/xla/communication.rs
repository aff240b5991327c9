//! Turns transfers to and from the host into `mhlo.send` and `mhlo.recv`. A token keeps their order: it runs through
//! each function, branch, loop and call that has a transfer in it.

use relit_core_dialects::builtin::Module;
use relit_core_dialects::func::{Call, Func};
use relit_hlo::{ChannelHandle, mhlo};
use relit_ir::symbols::{SymbolInserter, Visibility};
use relit_ir::{Mapping, Name};
use relit_rewrite::prelude::*;
use relit_tensorflow_dialects::tf;

pub static PASS: Pass = pass!("xla-legalize-tf-communication", "Convert transfers to and from the host to mhlo", run);

/// Serialized shardings: all on device 0, and a part that each device has for itself.
const ON_FIRST_DEVICE: &[u8] = b"\x08\x01\x1A\x01\x01\x22\x01\x00";
const MANUAL: &[u8] = b"\x08\x04";
const TO_HOST: i64 = 2;
const FROM_HOST: i64 = 3;

fn token_type() -> Type {
    Type::dialect(&mhlo::TOKEN_TYPE, [])
}

/// What one op sends, under which key, and the key of what it then receives.
struct Transfer {
    send_key: &'static str,
    receive_key: &'static str,
    sharding: &'static [u8],
}

impl Transfer {
    fn of(op: Op, ir: &Ir) -> Option<Transfer> {
        let text = |name| op.attr(ir, name)?.as_str();
        if op.is::<tf::XlaSendToHost>(ir) || op.is::<tf::XlaRecvFromHost>(ir) {
            return Some(Transfer { send_key: text("key")?, receive_key: text("key")?, sharding: ON_FIRST_DEVICE });
        }
        require(op.name(ir) == "tf._XlaHostComputeMlir")?;
        let sharding = if op.read(ir, "manual_sharding") == Some(true) { MANUAL } else { ON_FIRST_DEVICE };
        Some(Transfer { send_key: text("send_key")?, receive_key: text("recv_key")?, sharding })
    }
}

#[derive(Default)]
struct Threading {
    /// For each function with a transfer in it or in its callees, the name of its version that takes a token.
    callees: Map<Name, Name>,
    channels: i64,
}

fn run(module: Module, ir: &mut Ir, _: &PassContext) -> Verdict {
    let (mut affected, mut threading) = (module.walk::<Func>(ir), Threading::default());
    let name = |function: Func, ir: &Ir| function.function().sym_name(ir);
    loop {
        let is_new = |function: &&Func| !threading.callees.contains_key(&name(**function, ir));
        let found = affected.iter().filter(is_new).filter(|function| threading.needs_token(***function, ir));
        let found: Vec<_> = found.map(|&function| name(function, ir)).collect();
        if found.is_empty() {
            break;
        }
        threading.callees.extend(found.into_iter().map(|name| (name, name)));
    }
    affected.retain(|&function| threading.callees.contains_key(&name(function, ir)));
    affected.iter().try_for_each(|&function| threading.check(function, ir))?;

    // A public function keeps its signature, so its callers get a copy.
    let called: Set<_> = module.walk::<Op>(ir).into_iter().filter_map(|op| callee(op, ir)).collect();
    let (mut symbols, mut work) = (SymbolInserter::new(module), Vec::new());
    for function in affected {
        let (is_called, is_public) =
            (called.contains(&name(function, ir)), function.attr(ir, "sym_visibility").is_none());
        work.push((function, is_called && !is_public));
        if is_called && is_public {
            let copy = ir.clone_op(function, &mut Mapping::default());
            ir.set_visibility(copy, Visibility::Private);
            threading.callees.insert(name(function, ir), symbols.insert(ir, copy, None));
            work.push((copy, true));
        }
    }
    work.into_iter().for_each(|(function, takes_token)| threading.function(function.function(), takes_token, ir));
    Ok(())
}

fn callee(op: Op, ir: &Ir) -> Option<Name> {
    op.cast::<Call>(ir)?.attr(ir, "callee")?.as_symbol()
}

impl Threading {
    fn transfers(&self, op: Op, ir: &Ir) -> bool {
        Transfer::of(op, ir).is_some() || callee(op, ir).is_some_and(|name| self.callees.contains_key(&name))
    }

    fn needs_token(&self, op: Op, ir: &Ir) -> bool {
        op.walk::<Op>(ir).into_iter().any(|op| self.transfers(op, ir))
    }

    fn check(&self, function: Func, ir: &Ir) -> Verdict {
        if function.function().body(ir).only_block(ir).is_none() {
            return Err(function.plain_error(ir, "'func.func' ops with more than one block are not supported"));
        }
        let passes_tokens = |op: Op| op.is::<mhlo::If>(ir) || op.is::<mhlo::Case>(ir) || op.is::<mhlo::While>(ir);
        for op in function.walk::<Op>(ir).into_iter().filter(|&op| self.transfers(op, ir)) {
            let mut around = std::iter::successors(op.parent(ir), |op| op.parent(ir)).take_while(|&op| op != *function);
            ensure!(op, ir, around.all(passes_tokens), "expects ancestor(s) to be of ['mhlo.if', 'func.func']");
        }
        Ok(())
    }

    fn function(&mut self, function: Function, takes_token: bool, ir: &mut Ir) {
        let block = function.entry(ir).expect("it was checked");
        if takes_token {
            let token = ir.add_arg(block, token_type(), function.location(ir));
            self.block_that_returns(block, token, ir);
            let with_token = |types: &[Type]| [types, &[token_type()]].concat();
            function.set_signature(ir, with_token(function.inputs(ir)), with_token(function.outputs(ir)));
        } else {
            ir.cursor_before(block.first_op(ir).expect("it has a transfer"));
            let token = mhlo::CreateToken::new().result(token_type()).value(ir);
            self.block(block, token, ir);
        }
    }

    /// Gives the token after the block.
    fn block(&mut self, block: Block, mut token: Value, ir: &mut Ir) -> Value {
        for op in block.ops(ir).filter(|&op| self.needs_token(op, ir)).collect::<Vec<_>>() {
            token = match Transfer::of(op, ir) {
                Some(transfer) => self.transfer(op, &transfer, token, ir),
                None => self.pass_through(op, token, ir),
            };
        }
        token
    }

    fn block_that_returns(&mut self, block: Block, token: Value, ir: &mut Ir) {
        let token = self.block(block, token, ir);
        ir.push_operand(block.terminator(ir).expect("a verified block returns"), token);
    }

    /// A call or a loop takes the token as an operand, and a branch sees it. Each gives it back as a last result.
    fn pass_through(&mut self, op: Op, token: Value, ir: &mut Ir) -> Value {
        let is_loop = op.is::<mhlo::While>(ir);
        for (at, region) in op.regions(ir).to_vec().into_iter().enumerate() {
            let block = region.entry(ir).expect("a verified region has a block");
            let token = if is_loop { ir.add_arg(block, token_type(), op.location(ir)) } else { token };
            if is_loop && at == 0 {
                self.block(block, token, ir);
            } else {
                self.block_that_returns(block, token, ir);
            }
        }
        let regions: Vec<_> = op.regions(ir).to_vec().into_iter().map(|region| ir.take_region(region)).collect();
        let renamed = callee(op, ir).map(|name| Attr::symbol(self.callees[&name]));
        let new = NewOp::like(op, ir).given((is_loop || renamed.is_some()).then_some(token), NewOp::operand);
        ir.cursor_before(op);
        let new = new.optional_attr("callee", renamed).regions(regions).results(op.result_types(ir));
        let mut results = new.result(token_type()).insert(ir).results(ir).to_vec();
        let token = results.pop().expect("the token is last");
        ir.replace(op, results);
        token
    }

    /// All sends may overlap, and then all receives.
    fn transfer(&mut self, op: Op, transfer: &Transfer, mut token: Value, ir: &mut Ir) -> Value {
        ir.cursor_before(op);
        let (mut sent, mut received, mut values) = (Vec::new(), Vec::new(), Vec::new());
        for (at, value) in op.operands(ir).to_vec().into_iter().enumerate() {
            let send = NewOp::new(mhlo::Send::DEF).operands([value, token]).result(token_type());
            sent.push(
                self.over_channel(send, TO_HOST, &format!("{}_dtoh_{at}", transfer.send_key), transfer).value(ir),
            );
        }
        token = after(&sent, token, ir);
        for (at, ty) in op.result_types(ir).into_iter().enumerate() {
            let receive = NewOp::new(mhlo::Recv::DEF).operand(token).results([ty, token_type()]);
            let key = format!("{}_htod_{at}", transfer.receive_key);
            let results = self.over_channel(receive, FROM_HOST, &key, transfer).insert(ir).results(ir);
            values.push(results[0]);
            received.push(results[1]);
        }
        token = after(&received, token, ir);
        ir.replace(op, values);
        token
    }

    fn over_channel(&mut self, new: NewOp, direction: i64, key: &str, transfer: &Transfer) -> NewOp {
        self.channels += 1;
        let meeting = [("_xla_host_transfer_handler_name", "tf_rendezvous"), ("_xla_host_transfer_rendezvous", key)];
        let meeting = meeting.map(|(name, value)| NamedAttr::new(name, Attr::string(value)));
        new.attr("channel_handle", ChannelHandle { handle: self.channels, r#type: direction }.attr(&mhlo::DIALECT))
            .attr("is_host_transfer", Attr::bool(true))
            .annotate("mhlo.frontend_attributes", Attr::dictionary(meeting))
            .annotate("mhlo.sharding", Attr::string(Name::new(transfer.sharding)))
    }
}

/// One token for all of `tokens`, which came after `before`.
fn after(tokens: &[Value], before: Value, ir: &mut Ir) -> Value {
    match tokens {
        [] => before,
        &[only] => only,
        _ => mhlo::AfterAll::new(tokens).result(token_type()).value(ir),
    }
}
