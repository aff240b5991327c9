//! `#sdy.op_sharding_rule<([i, j])->([j]) {i=4, j=2} reduction={i}, custom>`: the factors that an op's dimensions share.

use super::piece::prelude::*;
use super::*;

const LAST_LETTER: i64 = (b'z' - b'i') as i64;

/// Factors are numbers, written as the letters from `i` to `z`, and then as `z_1`, `z_2` and so on.
fn name(factor: i64) -> String {
    match factor {
        0..=LAST_LETTER => char::from(b'i' + factor as u8).into(),
        _ => format!("z_{}", factor.saturating_sub(LAST_LETTER)),
    }
}

/// The factors of one dimension, as a word such as `ij` or `kz_1`.
pub struct Factors(Vec<i64>);

impl Factors {
    fn from_word(mut word: &str) -> Option<Factors> {
        let mut factors = Vec::new();
        while let Some(letter) = word.bytes().next() {
            if let Some(rest) = word.strip_prefix("z_") {
                word = rest.trim_start_matches(|next: char| next.is_ascii_digit());
                factors.push(LAST_LETTER + i64::from(rest[..rest.len() - word.len()].parse::<u32>().ok()?));
            } else {
                require((b'i'..=b'z').contains(&letter))?;
                factors.push((letter - b'i').into());
                word = &word[1..];
            }
        }
        Some(Factors(factors))
    }
}

impl Piece for Factors {
    const DEF: &'static ParamDef = &DIM_MAPPING_ATTR;

    fn params(&self) -> Vec<Attr> {
        vec![Attr::i64_array(&self.0)]
    }

    fn from_params(params: &[Attr]) -> Option<Self> {
        params.first()?.read().map(Factors)
    }

    fn parse(parser: &mut Parser) -> Parse<Self> {
        let (position, word) = (parser.position(), parser.keyword()?);
        Factors::from_word(word)
            .ok_or_else(|| parser.error_at(position, format!("expecting factors from 'i' to 'z', got: {word}")))
    }

    fn print(&self, writer: &mut Writer) {
        self.0.iter().for_each(|&factor| writer.text(&name(factor)));
    }
}

list!(TensorFactors = TENSOR_MAPPING_ATTR, "[]" of Factors);

/// The keys of [`Rule::special`].
const KINDS: [&str; 4] = ["reduction", "need_replication", "permutation", "blocked_propagation"];

#[derive(Default)]
pub struct Rule {
    sizes: Vec<i64>,
    operands: Vec<TensorFactors>,
    results: Vec<TensorFactors>,
    /// The factors of each of the [`KINDS`].
    special: [Vec<i64>; 4],
    is_custom: bool,
}

impl Piece for Rule {
    const DEF: &'static ParamDef = &OP_SHARDING_RULE_ATTR;

    fn params(&self) -> Vec<Attr> {
        let first = [Attr::i64_array(&self.sizes), array(&self.operands), array(&self.results)];
        let special = self.special.iter().map(|factors| Attr::i64_array(factors));
        first.into_iter().chain(special).chain([Attr::bool(self.is_custom)]).collect()
    }

    fn from_params(params: &[Attr]) -> Option<Self> {
        let [sizes, operands, results, special @ .., is_custom] = params else { return None };
        Some(Rule {
            sizes: sizes.read()?,
            operands: members(*operands)?,
            results: members(*results)?,
            special: special.iter().map(|factors| factors.read()).collect::<Option<Vec<_>>>()?.try_into().ok()?,
            is_custom: is_custom.as_bool()?,
        })
    }

    fn parse(parser: &mut Parser) -> Parse<Self> {
        parser.between("<>", |parser| {
            let operands = parser.list("()", TensorFactors::parse)?;
            parser.expect("->")?;
            let mut rule = Rule { operands, results: parser.list("()", TensorFactors::parse)?, ..Rule::default() };
            if parser.at("{") {
                let mut expected = (0..).map(name);
                rule.sizes = parser.list("{}", |parser| {
                    crate::syntax::expect_key(parser, &expected.next().unwrap_or_default())?;
                    parser.integer()
                })?;
            }
            for (kind, list) in KINDS.into_iter().zip(&mut rule.special) {
                if parser.eat(kind) {
                    parser.expect("=")?;
                    list.extend(parser.list("{}", Factors::parse)?.into_iter().flat_map(|factors| factors.0));
                }
            }
            rule.is_custom = parser.eat(",");
            if rule.is_custom {
                parser.expect("custom")?;
            }
            Ok(rule)
        })
    }

    fn print(&self, writer: &mut Writer) {
        writer.text("<");
        print_list(writer, "()", &self.operands);
        writer.text("->");
        print_list(writer, "()", &self.results);
        if !self.sizes.is_empty() {
            let sizes = (0..).zip(&self.sizes).map(|(factor, size)| format!("{}={size}", name(factor)));
            write!(writer, " {{{}}}", comma_list(sizes));
        }
        for (kind, list) in KINDS.into_iter().zip(&self.special).filter(|(_, list)| !list.is_empty()) {
            write!(writer, " {kind}={{{}}}", comma_list(list.iter().copied().map(name)));
        }
        writer.text(if self.is_custom { ", custom>" } else { ">" });
    }
}
