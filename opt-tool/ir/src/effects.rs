//! Side effects: what an op reads, writes, allocates and frees.

use smallvec::SmallVec;

use crate::def::Slot;
use crate::{Flags, Ir, Op, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EffectKind {
    Read,
    Write,
    Allocate,
    Free,
}

/// An effect as a definition states it.
pub struct EffectDef {
    pub kind: EffectKind,
    pub resource: &'static str,
    /// The operands or results that it is on, if it is not on the resource as a whole.
    pub on: Option<Slot>,
}

/// An effect of one op.
#[derive(Clone, Copy, Debug)]
pub struct Effect {
    pub kind: EffectKind,
    pub resource: &'static str,
    pub value: Option<Value>,
}

pub type Effects = SmallVec<[Effect; 2]>;

/// Effects that depend on the op's attributes; `None` means unknown. On a dialect, it serves the ops that state none.
pub struct DynamicEffects(pub fn(Op, &Ir) -> Option<Effects>);

/// Whether an op may run where it otherwise would not, when that depends on its operands.
/// On a dialect, it is a further condition for all of its ops.
pub struct Speculatable(pub fn(Op, &Ir) -> bool);

/// On a dialect: whether an op takes a reference, and so gives what that holds at the time, though it states no effect.
pub struct ReadsReference(pub fn(Op, &Ir) -> bool);

impl Op {
    /// The op's own effects, without those of its regions. `None` if they are unknown.
    pub fn effects(self, ir: &Ir) -> Option<Effects> {
        let def = self.def(ir);
        if def.flags.contains(Flags::NO_MEMORY_EFFECT) {
            return Some(Effects::new());
        }
        if let Some(dynamic) = def.interfaces.get::<DynamicEffects>() {
            return dynamic.0(self, ir);
        }
        if def.effects.is_empty() && !def.flags.contains(Flags::RECURSIVE_EFFECTS) {
            return def.dialect_interface::<DynamicEffects>()?.0(self, ir);
        }
        let mut effects = Effects::new();
        for &EffectDef { kind, resource, on } in def.effects {
            match on {
                Some(slot) => {
                    effects.extend(self.values(ir, slot).iter().map(|&on| Effect { kind, resource, value: Some(on) }))
                }
                None => effects.push(Effect { kind, resource, value: None }),
            }
        }
        Some(effects)
    }

    /// Whether the effects of the op, and of the ops inside it where it takes those on, are known and all `allowed`.
    pub fn has_only_effects(self, ir: &Ir, allowed: &dyn Fn(Op, &Effect) -> bool) -> bool {
        let flags = self.def(ir).flags;
        // Backwards: a body tends to compute first and store last, and the greedy driver asks after each change in it.
        let blocks = self.regions(ir).iter().flat_map(|region| region.blocks(ir));
        let mut children = blocks.flat_map(|block| block.ops_reversed(ir));
        (flags.contains(Flags::NO_MEMORY_EFFECT)
            || self.effects(ir).is_some_and(|effects| effects.iter().all(|effect| allowed(self, effect))))
            && (!flags.contains(Flags::RECURSIVE_EFFECTS) || children.all(|child| child.has_only_effects(ir, allowed)))
    }

    pub fn is_effect_free(self, ir: &Ir) -> bool {
        self.has_only_effects(ir, &|_, _| false)
    }

    /// Whether running the op where it would not have run can do no harm.
    pub fn is_speculatable(self, ir: &Ir) -> bool {
        let tests = [self.interface::<Speculatable>(ir), self.def(ir).dialect_interface()];
        if tests.into_iter().flatten().any(|test| !test.0(self, ir)) {
            return false;
        }
        if self.has(ir, Flags::RECURSIVELY_SPECULATABLE) {
            return self.children(ir).all(|child| child.is_speculatable(ir));
        }
        self.has(ir, Flags::SPECULATABLE) || self.interface::<Speculatable>(ir).is_some()
    }

    /// See [`ReadsReference`].
    pub fn reads_reference(self, ir: &Ir) -> bool {
        self.def(ir).dialect_interface().is_some_and(|ReadsReference(test)| test(self, ir))
    }

    pub fn is_pure(self, ir: &Ir) -> bool {
        self.is_effect_free(ir) && self.is_speculatable(ir)
    }

    /// Whether the op could be erased if its results were unused: it only reads, or touches what it allocates.
    pub fn is_removable(self, ir: &Ir) -> bool {
        let is_private = |op: Op, value: Value| {
            let allocates = |effect: &Effect| effect.kind == EffectKind::Allocate && effect.value == Some(value);
            value.defining_op(ir) == Some(op) && op.effects(ir).is_some_and(|effects| effects.iter().any(allocates))
        };
        !self.def(ir).flags.intersects(Flags::TERMINATOR | Flags::SYMBOL | Flags::UNREGISTERED)
            && self.has_only_effects(ir, &|op, effect| {
                effect.kind == EffectKind::Read || effect.value.is_some_and(|value| is_private(op, value))
            })
    }

    #[inline]
    pub fn is_trivially_dead(self, ir: &Ir) -> bool {
        self.is_unused(ir) && self.is_removable(ir)
    }
}
