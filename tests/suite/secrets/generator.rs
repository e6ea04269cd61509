//! Writes small games at random, which pass secrets around in every way that the language has.
//!
//! Some of their lines give a secret away. All that is meant to be seen says "open", or goes to the discards.

use chicane::random::Stream;

const OPENING: &str = r#"language 2
game "Generated"
players 2 to 3
table Card {
  | name  | v | copies |
  | one   | 1 | 9      |
  | two   | 2 | 9      |
  | three | 3 | 9      |
}
hidden pile deck of Card by copies
hidden ordered pile aside of Card
pile discards of Card
player {
  secret pile hand of Card
  secret pile down of Card
  secret bet = 0 "Bet"
  secret notes: list of number = [] "Notes"
  hidden fate = 0 "Fate"
  total = 0 "Total"
}
define best(p) = max(p.hand.v) otherwise 0
prefer player: 9 * player.total + sum(best(p) + p.bet + p.fate for p in players where p != player)
action bigger(n) { if n > 1 { return 2 }; return 1 }
action picked(me) { me secretly chooses n from 1 to 3 "Secret" showing "{best(me)}"; return n + me.bet }
action setup { for p in players { draw 4 from deck into p.hand } }
action round {
  # Never reached: it keeps `check` from saying that nothing calls these two.
  if round_number == 9 { for p in players { p.bet = bigger(0); p.bet = picked(p) } }
  for me in players { turn(me, first(p in players where p != me)) }
  if round_number == 2 { end }
}
"#;

/// The names in scope, by what they hold.
#[derive(Clone, Default)]
struct Scope {
    cards: Vec<String>,
    numbers: Vec<String>,
    lists: Vec<String>,
    depth: usize,
    in_together: bool,
}

struct Writer {
    stream: Stream,
    names: usize,
    /// Actions and rules, to follow the rest.
    declarations: String,
}

pub fn game(seed: u64) -> String {
    let mut writer = Writer { stream: Stream::new(seed), names: 0, declarations: String::new() };
    let body = writer.block(&Scope::default(), 7);
    format!("{OPENING}action turn(me, you) {{\n{body}}}\n{}", writer.declarations)
}

impl Writer {
    fn name(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }

    /// One of the latest names, or else the stand-in.
    fn recent(&mut self, names: &[String], stand_in: &str) -> String {
        let back = self.stream.below(2);
        names.iter().rev().nth(back).or(names.last()).map_or(stand_in.to_owned(), String::clone)
    }

    fn card(&mut self, scope: &Scope) -> String {
        self.recent(&scope.cards, "(first(me.hand) otherwise one)")
    }

    fn list(&mut self, scope: &Scope) -> String {
        self.recent(&scope.lists, "me.hand")
    }

    fn number(&mut self, scope: &Scope) -> String {
        match self.stream.below(12) {
            6 => format!("bigger({}.v)", self.card(scope)),
            7 => "sum(me.notes)".to_owned(),
            0 | 1 => format!("{}.v", self.card(scope)),
            2 => format!("sum({}.v)", self.list(scope)),
            3 => format!("count(c in {} where c.v > 1)", self.list(scope)),
            4 => "best(me)".to_owned(),
            5 => "me.bet".to_owned(),
            _ => self.recent(&scope.numbers, "best(me)"),
        }
    }

    fn condition(&mut self, scope: &Scope) -> String {
        match self.stream.below(3) {
            0 => format!("{} == two", self.card(scope)),
            1 => format!("three in {}", self.list(scope)),
            _ => format!("{} > 1", self.number(scope)),
        }
    }

    fn block(&mut self, outer: &Scope, length: usize) -> String {
        let mut scope = Scope { depth: outer.depth + 1, ..outer.clone() };
        let mut block: String = (0..length).map(|_| self.statement(&mut scope) + "\n").collect();
        if !scope.in_together {
            block += &self.guess(&scope);
        }
        block
    }

    /// A decision of the other player's, which is worth something if they know a secret.
    fn guess(&mut self, scope: &Scope) -> String {
        let guess = self.name("open");
        let truth = self.name("n");
        format!(
            "you chooses {guess} from 1 to 3 \"Open\"\nlet {truth} = {}\nreveal {truth} \"open {{{truth}}}\"\n\
             if {truth} == {guess} {{ you.total += 1 }}\n",
            if self.stream.below(6) == 0 {
                "(top of aside).v otherwise 0".to_owned()
            } else {
                self.number(scope)
            }
        )
    }

    fn statement(&mut self, scope: &mut Scope) -> String {
        match self.stream.below(if scope.depth < 3 { 21 } else { 15 }) {
            0..=4 => self.binding(scope),
            5..=8 => self.working_out(scope),
            9..=11 => self.laying(scope),
            12 | 13 => self.choosing(scope),
            14 if self.stream.below(2) == 0 => self.leak(scope),
            14 | 15 => self.quoting(scope),
            16 | 17 => self.call(scope),
            18 => self.walk(scope),
            _ if scope.in_together => self.call(scope),
            _ => self.together(),
        }
    }

    fn binding(&mut self, scope: &mut Scope) -> String {
        let name = self.name("x");
        let (line, names) = match self.stream.below(10) {
            8 => (format!("let {name} = picked(me)"), &mut scope.numbers),
            0 => (format!("me chooses {name} from me.hand \"Secret\""), &mut scope.cards),
            1 if !scope.in_together => {
                (format!("let {name} = draw from deck into me.hand"), &mut scope.cards)
            }
            1 | 2 => (format!("let {name} = {}", self.card(scope)), &mut scope.cards),
            3 => (format!("me secretly chooses {name} from Card \"Secret\""), &mut scope.cards),
            4 => (format!("let {name} = c in {} where c.v > 1", self.list(scope)), &mut scope.lists),
            5 => (format!("me chooses 2 {name} from me.hand \"Secret\""), &mut scope.lists),
            6 => (format!("me secretly chooses {name} from 1 to 3 \"Secret\""), &mut scope.numbers),
            7 => (format!("me chooses {name} from me.hand.v \"Secret\""), &mut scope.numbers),
            _ => (format!("let {name} = {}", self.number(scope)), &mut scope.numbers),
        };
        names.push(name);
        line
    }

    fn working_out(&mut self, scope: &mut Scope) -> String {
        let name = self.name("n");
        let condition = self.condition(scope);
        let change = match self.stream.below(8) {
            6 => format!("me.notes += {}", self.number(scope)),
            0 => format!("if {condition} {{ {name} = 2 }}"),
            1 => format!("for c in {} {{ {name} += c.v }}", self.list(scope)),
            2 => format!("repeat 2 times {{ if {condition} {{ break }}; {name} += 1 }}"),
            3 => format!("if {condition} {{ me.bet += 1 }}"),
            4 => format!("me.bet = {}", self.number(scope)),
            5 => format!("me.fate = {}; {name} = me.fate", self.number(scope)),
            _ => {
                format!("me secretly chooses \"Secret\" {{ \"A\" {{ {name} = 3 }} \"B\" {{ me.bet = 2 }} }}")
            }
        };
        scope.numbers.push(name.clone());
        format!("let {name} = 1\n{change}")
    }

    fn laying(&mut self, scope: &mut Scope) -> String {
        let name = self.name("x");
        let pile = match self.stream.below(if scope.in_together { 3 } else { 8 }) {
            6 => "bottom of aside",
            7 => return "draw from aside into me.down".to_owned(),
            0 => return format!("put {} into me.down", self.card(scope)),
            1 | 2 => "me.down",
            3 => "aside",
            4 => "discards",
            _ => return "draw from deck into aside".to_owned(),
        };
        scope.cards.push(name.clone());
        format!("me chooses {name} from me.hand \"Secret\"\nput {name} from me.hand into {pile}")
    }

    fn choosing(&mut self, scope: &Scope) -> String {
        let action = self.name("ask");
        self.declarations += &format!(
            "action {action}(me, n) {{ me chooses \"Open\" {{ \"open a\" {{ }} \"open b\" {{ }} }} }}\n\
             rule not_{action} \"Not with more than 1\"\nforbids \"open a\" in {action} when n > 1\n"
        );
        format!("{action}(me, {})", self.number(scope))
    }

    /// A rule that is quoted only if a secret says so, here between two cards that are told in one line if it is not.
    fn quoting(&mut self, scope: &Scope) -> String {
        let action = self.name("weigh");
        self.declarations += &format!(
            "action {action}(me, n) {{ }}\nrule on_{action} \"More than 1\"\nafter {action} when n > 1 {{ me.bet += 1 }}\n"
        );
        format!("put one into me.down\n{action}(me, {})\nput one into me.down", self.number(scope))
    }

    fn leak(&mut self, scope: &Scope) -> String {
        let number = self.name("n");
        let binding = format!("let {number} = {}\n", self.number(scope));
        binding
            + &match self.stream.below(7) {
                0 => format!("say \"{{{number}}}\""),
                1 => format!("me.total += {number}"),
                2 => format!("if {} {{ me.total += 1 }}", self.condition(scope)),
                3 => format!("for c in {} where c.v > 1 {{ say \"more\" }}", self.list(scope)),
                4 => format!("if {} {{ draw from me.hand into me.down }}", self.condition(scope)),
                _ if scope.in_together => format!("repeat {number} times {{ say \"again\" }}"),
                5 => format!("you.bet = {number}"),
                _ => format!("you chooses {} from 1 to 2 \"Open {{{number}}}\"", self.name("open")),
            }
    }

    fn call(&mut self, scope: &Scope) -> String {
        let action = self.name("act");
        let inner = Scope {
            cards: vec!["card".into()],
            numbers: vec!["n".into()],
            lists: vec!["cs".into()],
            ..scope.clone()
        };
        let body = self.block(&inner, 2);
        // The last word belongs to the outer call, whose names have waited on the stack.
        let again = if self.stream.below(2) == 0 {
            format!(
                "if again {{ {action}(me, you, one, 1, cs, false); let m = n + 0; reveal m \"open {{m}}\"; if m == 2 {{ you.total += 1 }} }}\n"
            )
        } else {
            String::new()
        };
        self.declarations += &format!("action {action}(me, you, card, n, cs, again) {{\n{again}{body}}}\n");
        let you = if scope.in_together { "me" } else { "you" };
        format!(
            "{action}(me, {you}, {}, {}, {} + [], true)",
            self.card(scope),
            self.number(scope),
            self.list(scope)
        )
    }

    fn walk(&mut self, scope: &Scope) -> String {
        let name = self.name("x");
        let mut inner = scope.clone();
        inner.cards.push(name.clone());
        format!("for {name} in [{}, {}] {{\n{}}}", self.card(scope), self.card(scope), self.block(&inner, 1))
    }

    fn together(&mut self) -> String {
        let action = self.name("part");
        let body = self.block(&Scope { depth: 2, in_together: true, ..Scope::default() }, 3);
        self.declarations += &format!(
            "action {action}(me) {{\nme chooses open from 1 to 2 \"Sealed\"\nme.total += open\n{body}}}\n"
        );
        format!(
            "together for p in players {{ {action}(p) }}\nif remainder(sum(players.total), 2) == 0 {{ you.total += 2 }}"
        )
    }
}
