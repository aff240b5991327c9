//! Parses a command line, in lit's own dialect or in the part of bash that our shell can stand in for.

use std::fmt::{self, Display};
use std::iter::Peekable;
use std::str::Chars;

use super::Dialect;

#[derive(Debug, Default, Clone, PartialEq)]
pub struct Word {
    pub text: String,
    pub is_glob: bool,
}

#[derive(Debug, PartialEq)]
pub enum Redirect {
    Read(Word),
    Write {
        stream: u8,
        append: bool,
        target: Word,
    },
    Duplicate {
        stream: u8,
        source: u8,
    },
    /// As written. It fails the test if it is reached.
    Unsupported(String),
}

#[derive(Debug, Default, PartialEq)]
pub struct Command {
    /// The `NAME=value` words in front of the program.
    pub assignments: Vec<String>,
    pub words: Vec<Word>,
    pub redirects: Vec<Redirect>,
}

/// When a pipeline runs, given the status of what came before it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Connector {
    Always,
    OnSuccess,
    OnFailure,
}

#[derive(Debug, PartialEq)]
pub struct Pipeline {
    pub connector: Connector,
    pub commands: Vec<Command>,
}

/// A construct that the dialect lacks.
#[derive(Debug, PartialEq)]
pub enum SyntaxError {
    Unsupported(&'static str),
    Incomplete(&'static str),
    NoTarget(&'static str),
    OpenQuote(char),
    /// It is bash, but not of the part that our shell stands in for.
    NeedsBash,
}

impl Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            SyntaxError::Unsupported(problem) | SyntaxError::Incomplete(problem) => f.write_str(problem),
            SyntaxError::NoTarget(operator) => write!(f, "'{operator}' needs a file name after it"),
            SyntaxError::OpenQuote(quote) => write!(f, "a {quote} quote is not closed"),
            SyntaxError::NeedsBash => f.write_str("it needs bash"),
        }
    }
}

enum Token {
    /// A word, and whether it starts with an unquoted `NAME=`.
    Word(Word, bool),
    Pipe,
    Connector(Connector),
    Redirect(Option<u32>, &'static str),
}

/// What bash runs itself or treats as grammar. `echo`, `true` and `false` are left out: we have those.
const BASH_WORDS: &str = "! . : [ [[ ]] alias bg bind break builtin caller case cd command compgen complete compopt \
    continue coproc declare dirs disown do done elif else enable esac eval exec exit export fc fg fi for function \
    getopts hash help history if in jobs kill let local logout mapfile popd printf pushd pwd read readarray readonly \
    return select set shift shopt source suspend test then time times trap type typeset ulimit umask unalias unset \
    until wait while";

/// Assignments that bash refuses or acts on.
const BASH_VARIABLES: [&str; 8] = ["BASH", "EUID=", "POSIXLY_CORRECT=", "PPID=", "SHELLOPTS=", "SHLVL=", "UID=", "_="];

/// The pipelines of `line`.
pub fn parse(line: &str, dialect: Dialect) -> Result<Vec<Pipeline>, SyntaxError> {
    if dialect == Dialect::Bash && (line.contains('\0') || line.contains("%{readfile:")) {
        return Err(SyntaxError::NeedsBash);
    }
    let mut lexer = Lexer { chars: line.chars().peekable(), dialect };
    let mut pipelines = Vec::new();
    let mut pipeline = Pipeline { connector: Connector::Always, commands: Vec::new() };
    let mut command = Command::default();
    loop {
        let token = lexer.token()?;
        match token {
            Some(Token::Word(word, true)) if command.words.is_empty() => command.assignments.push(word.text),
            Some(Token::Word(word, _)) => command.words.push(word),
            Some(Token::Redirect(..)) if command.words.is_empty() => {
                return Err(SyntaxError::Incomplete("a redirection needs a command in front of it"));
            }
            Some(Token::Redirect(stream, operator)) => {
                let Some(Token::Word(target, _)) = lexer.token()? else {
                    return Err(SyntaxError::NoTarget(operator));
                };
                add_redirect(&mut command.redirects, stream, operator, target);
            }
            Some(Token::Pipe | Token::Connector(_)) | None => {
                pipeline.commands.push(finish(std::mem::take(&mut command), dialect)?);
                match token {
                    Some(Token::Connector(connector)) => {
                        pipelines.push(std::mem::replace(&mut pipeline, Pipeline { connector, commands: Vec::new() }));
                    }
                    None => break,
                    _ => {}
                }
            }
        }
    }
    pipelines.push(pipeline);
    Ok(pipelines)
}

fn finish(mut command: Command, dialect: Dialect) -> Result<Command, SyntaxError> {
    let Some(program) = command.words.first() else {
        // A bare `NAME=value` sets no variable here. It fails as an unknown command, as in LLVM's lit.
        return match command.assignments.pop().filter(|_| dialect == Dialect::Lit) {
            Some(text) => Ok(Command { words: vec![Word { text, is_glob: false }], ..command }),
            None => Err(SyntaxError::Incomplete("a command is missing before or after '|', '&&', '||' or ';'")),
        };
    };
    let has_flag = command.words.get(1).is_some_and(|word| word.text.starts_with('-'));
    let needs_bash = |name: &str| {
        BASH_WORDS.split(' ').any(|word| word == name) || (name == "echo" && has_flag) || name.contains(['=', '%'])
    };
    let is_unsupported = |redirect: &Redirect| matches!(redirect, Redirect::Unsupported(_));
    let is_special = |it: &String| BASH_VARIABLES.iter().any(|start| it.starts_with(start));
    if dialect == Dialect::Bash
        && (needs_bash(&program.text)
            || command.assignments.iter().any(is_special)
            || command.redirects.iter().any(is_unsupported))
    {
        return Err(SyntaxError::NeedsBash);
    }
    Ok(command)
}

fn add_redirect(list: &mut Vec<Redirect>, number: Option<u32>, operator: &str, target: Word) {
    let stream = number.unwrap_or(u32::from(operator != "<"));
    let append = operator.ends_with(">>");
    let names_stream = target.text == "-" || target.text.parse::<u32>().is_ok();
    match (stream, operator) {
        (0, "<") => list.push(Redirect::Read(target)),
        (1 | 2, ">" | ">>") => list.push(Redirect::Write { stream: stream as u8, append, target }),
        (1 | 2, ">&") if matches!(target.text.as_str(), "1" | "2") => {
            list.push(Redirect::Duplicate { stream: stream as u8, source: if target.text == "1" { 1 } else { 2 } });
        }
        (1, "&>" | "&>>" | ">&") if operator != ">&" || !names_stream => {
            list.extend([Redirect::Write { stream: 1, append, target }, Redirect::Duplicate { stream: 2, source: 1 }]);
        }
        _ => {
            let number = number.map(|number| number.to_string()).unwrap_or_default();
            list.push(Redirect::Unsupported(format!("{number}{operator}{}", target.text)));
        }
    }
}

/// Whether `word` has the form `NAME=...`.
fn is_assignment(word: &str) -> bool {
    word.split_once('=').is_some_and(|(name, _)| {
        name.starts_with(|c: char| !c.is_ascii_digit()) && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
    })
}

struct Lexer<'a> {
    chars: Peekable<Chars<'a>>,
    dialect: Dialect,
}

impl Lexer<'_> {
    fn eat(&mut self, wanted: char) -> bool {
        self.chars.next_if_eq(&wanted).is_some()
    }

    fn is_blank(dialect: Dialect, c: char) -> bool {
        if dialect == Dialect::Lit { c.is_whitespace() } else { c == ' ' || c == '\t' }
    }

    fn token(&mut self) -> Result<Option<Token>, SyntaxError> {
        let dialect = self.dialect;
        while self.chars.next_if(|&c| Self::is_blank(dialect, c)).is_some() {}
        match self.chars.peek() {
            None => Ok(None),
            Some('|' | '&' | ';' | '<' | '>') => self.operator(None).map(Some),
            Some(_) => self.word().map(Some),
        }
    }

    fn operator(&mut self, stream: Option<u32>) -> Result<Token, SyntaxError> {
        Ok(match self.chars.next() {
            Some('|') if self.eat('|') => Token::Connector(Connector::OnFailure),
            Some('|') if self.eat('&') => {
                return Err(SyntaxError::Unsupported("'|&' is not supported; write '2>&1 |'"));
            }
            Some('|') => Token::Pipe,
            Some('&') if self.eat('&') => Token::Connector(Connector::OnSuccess),
            Some('&') if self.eat('>') => Token::Redirect(None, if self.eat('>') { "&>>" } else { "&>" }),
            Some('&') => return Err(SyntaxError::Unsupported("background jobs ('&') are not supported")),
            Some('<') if self.eat('<') => {
                return Err(SyntaxError::Unsupported("here-documents ('<<' and '<<<') are not supported"));
            }
            Some('<' | '>') if self.eat('(') => {
                return Err(SyntaxError::Unsupported("process substitution ('<(...)') is not supported"));
            }
            Some('<') => Token::Redirect(stream, if self.eat('&') { "<&" } else { "<" }),
            Some('>') if self.eat('>') => Token::Redirect(stream, ">>"),
            Some('>') => Token::Redirect(stream, if self.eat('&') { ">&" } else { ">" }),
            _ => Token::Connector(Connector::Always),
        })
    }

    fn word(&mut self) -> Result<Token, SyntaxError> {
        let dialect = self.dialect;
        let mut word = Word::default();
        // How much of the word came before its first quote or escape.
        let mut plain_length = None;
        while let Some(c) = self.chars.next_if(|&c| !Self::is_blank(dialect, c) && !"|&;<>".contains(c)) {
            let is_first = word.text.is_empty() && plain_length.is_none();
            match (c, dialect) {
                ('\'' | '"', _) => {
                    plain_length.get_or_insert(word.text.len());
                    self.quoted(c, &mut word.text)?;
                }
                // In LLVM's lit a backslash that starts a word escapes nothing.
                ('\\', Dialect::Lit) if is_first => word.text.push(c),
                ('\\', _) => {
                    plain_length.get_or_insert(word.text.len());
                    let escaped = self.chars.next().filter(|&c| c != '\n' || dialect == Dialect::Lit);
                    word.text.push(escaped.ok_or(SyntaxError::Incomplete("a backslash ends the line"))?);
                }
                ('*' | '?', Dialect::Lit) => {
                    word.is_glob = true;
                    word.text.push(c);
                }
                ('$' | '`' | '(' | ')' | '{' | '}' | '*' | '?' | '[' | '~' | '\n', Dialect::Bash) => {
                    return Err(SyntaxError::NeedsBash);
                }
                ('#', Dialect::Bash) if is_first => return Err(SyntaxError::NeedsBash),
                _ => word.text.push(c),
            }
        }
        if plain_length.is_none()
            && matches!(self.chars.peek(), Some('<' | '>'))
            && word.text.bytes().all(|byte| byte.is_ascii_digit())
            && let Ok(stream) = word.text.parse()
        {
            return self.operator(Some(stream));
        }
        let assigns = is_assignment(&word.text[..plain_length.unwrap_or(word.text.len())]);
        Ok(Token::Word(word, assigns))
    }

    fn quoted(&mut self, quote: char, text: &mut String) -> Result<(), SyntaxError> {
        loop {
            match self.chars.next().ok_or(SyntaxError::OpenQuote(quote))? {
                c if c == quote => return Ok(()),
                '\\' if quote == '"' => text.push(self.chars.next_if(|&c| c == '"' || c == '\\').unwrap_or('\\')),
                '$' | '`' | '\n' if quote == '"' && self.dialect == Dialect::Bash => {
                    return Err(SyntaxError::NeedsBash);
                }
                c => text.push(c),
            }
        }
    }
}

/// `word` as a POSIX shell must be given it, in the style of Python's `shlex.quote`.
pub fn quote(word: &str) -> std::borrow::Cow<'_, str> {
    if !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_@%+=:,./-".contains(&byte)) {
        return word.into();
    }
    format!("'{}'", word.replace('\'', r#"'"'"'"#)).into()
}

/// `words` as one command line.
pub fn join<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    words.into_iter().map(quote).collect::<Vec<_>>().join(" ")
}

/// `pipelines`, quoted so that bash reads them the same way. The first one's connector is left out.
pub fn for_bash(pipelines: &[Pipeline]) -> String {
    let word = |word: &Word| match word.is_glob {
        true => word
            .text
            .chars()
            .flat_map(|c| ['\\', c].into_iter().skip(usize::from(c.is_alphanumeric() || "*?[]/._-".contains(c))))
            .collect(),
        false if word.text == "!" => word.text.clone(),
        false => quote(&word.text).into_owned(),
    };
    let command = |command: &Command| {
        let assignments = command
            .assignments
            .iter()
            .filter_map(|it| it.split_once('='))
            .map(|(name, value)| format!("{name}={}", quote(value)));
        let redirects = command.redirects.iter().map(|redirect| match redirect {
            Redirect::Read(source) => format!("< {}", word(source)),
            Redirect::Write { stream, append, target } => {
                format!("{stream}{} {}", if *append { ">>" } else { ">" }, word(target))
            }
            Redirect::Duplicate { stream, source } => format!("{stream}>&{source}"),
            Redirect::Unsupported(text) => text.clone(),
        });
        assignments.chain(command.words.iter().map(word)).chain(redirects).collect::<Vec<_>>().join(" ")
    };
    let mut text = String::new();
    for pipeline in pipelines {
        text += match pipeline.connector {
            _ if text.is_empty() => "",
            Connector::Always => "; ",
            Connector::OnSuccess => " && ",
            Connector::OnFailure => " || ",
        };
        text += &pipeline.commands.iter().map(command).collect::<Vec<_>>().join(" | ");
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(line: &str, dialect: Dialect) -> Vec<String> {
        parse(line, dialect).unwrap().remove(0).commands.remove(0).words.into_iter().map(|word| word.text).collect()
    }

    #[test]
    fn the_dialects_differ_on_a_leading_backslash() {
        assert_eq!(words(r#"a \$x b\ c "d\"\e" ''"#, Dialect::Lit), ["a", r"\$x", "b c", r#"d"\e"#, ""]);
        assert_eq!(words(r#"a \$x b\ c "d\"\e" ''"#, Dialect::Bash), ["a", "$x", "b c", r#"d"\e"#, ""]);
    }

    #[test]
    fn what_bash_would_expand_is_left_to_bash() {
        for line in ["a $x", "a \"$x\"", "a *.c", "a {b,c}", "a ~", "a # b", "cd x", "echo -e x", "A=b", "a;", "! a"] {
            assert!(parse(line, Dialect::Bash).is_err(), "{line}");
        }
    }

    #[test]
    fn quoted_words_parse_back() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let word: String = (0..random.usize(..6))
                .filter_map(|_| random.choice(['a', ' ', '\'', '"', '\\', '$', '*', '|', '>', '2', 'é']))
                .collect();
            for dialect in [Dialect::Lit, Dialect::Bash] {
                assert_eq!(words(&join(["a", &word]), dialect), ["a", &word]);
            }
        }
    }
}
