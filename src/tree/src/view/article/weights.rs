//! The clues to whether a block is content, and what each adds to the log-odds at the first look and at the second.
//! The second look starts from the first, through `Odds`, so its weights are corrections.
//!
//! The weights were fitted on four fifths of the sites in the development split of WCXB, the Web Content Extraction
//! Benchmark by Murrough Foley (CC-BY-4.0), as Chromium captures them. A block's label is the share of its words that
//! lie in the reference text. The first column is a logistic regression. The second starts as one and goes on to
//! maximise each page's expected word F1. Both have an L2 penalty, and are rounded to tenths.

use super::clue::Clues;

macro_rules! clues {
    (FURNITURE { $($furniture:tt)* } HINTS { $($hints:tt)* } OTHERS { $($others:tt)* }) => {
        pub const FURNITURE: Clues = clues!(set $($furniture)*);
        pub const HINTS: Clues = clues!(set $($hints)*);
        clues!(all $($furniture)* $($hints)* $($others)*);
    };
    (set $($name:ident $first:expr, $second:expr;)*) => { Clues::of(&[$(Clue::$name),*]) };
    (all $($name:ident $first:expr, $second:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Clue { $($name),* }

        impl Clue {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            fn weights(self) -> (f32, f32) {
                match self { $(Self::$name => ($first, $second)),* }
            }
        }
    };
}

clues! {
    // An element around the block is furniture by its tag or role, or by a word of its class or id (`markup.rs`).
    FURNITURE {
        Navigation -1.8, -0.6;
        Banner -0.6, -0.2;
        Footer -2.0, 0.0;
        Aside -1.8, -0.3;
        Dialog -1.1, 0.1;
        Button -1.5, -2.0;
        Field -0.8, -0.4;
        NamedMenu -0.9, -0.5;
        NamedTrail -1.1, -0.1;
        NamedFooter -2.5, 0.6;
        NamedSidebar -1.6, 0.3;
        NamedAdvert -0.5, -0.1;
        NamedPopup -1.9, 0.0;
        NamedConsent -0.9, 0.0;
        NamedSignup -1.0, -0.3;
        NamedSharing -0.5, 0.0;
        NamedRelated -1.3, -0.2;
        NamedComments -1.5, 0.5;
        NamedSignature -1.6, -1.1;
        NamedActions -1.0, -0.7;
        NamedUnprinted 0.0, 0.0;
    }
    // Weaker signs of the same kind, what the headings over the block say (`wording.rs`), and its place.
    HINTS {
        Header -0.3, -0.1;
        Form -1.5, -0.2;
        NamedHeader -0.9, 0.2;
        NamedContents -0.3, 0.0;
        NamedReviews -0.7, 1.0;
        NamedAuthor -1.8, 0.6;
        NamedDetails -0.3, -0.5;
        NamedDate -0.3, 0.1;
        NamedFilter -0.9, 0.4;
        NamedCart -1.0, 0.4;
        NamedCaption -1.0, 0.0;
        NamedSmallPrint -2.8, -1.7;
        NamedCarousel -0.4, 0.1;
        NamedHidden -0.8, 1.2;
        NamedSpoken -1.3, -0.6;
        NamedProduct -0.3, -0.4;
        UnderRelated -1.8, 0.8;
        UnderComments -1.0, -0.5;
        UnderReviews -0.9, 0.3;
        UnderAppeal -0.9, -0.5;
        UnderContents -0.6, -0.5;
        BeforeTitle -2.1, -0.4;
        OutsideMain -2.3, 0.6;
    }
    OTHERS {
        // What the block is in.
        Main 0.1, -0.2;
        Heading 0.8, 0.9;
        Title -2.3, -1.0;
        Paragraph 0.6, -0.3;
        Item 0.9, -0.2;
        Table 1.0, 0.7;
        Code 0.0, 1.1;
        Quotation 0.2, -0.1;
        Caption -1.5, -1.1;
        NamedArticle 0.4, -0.7;
        NamedText 0.2, -0.5;
        NamedDescription -0.3, 1.3;
        NamedQuestions -0.1, 1.0;
        NamedTestimonial 0.2, 0.2;
        NamedTitle 0.1, 0.2;
        NamedNote -0.2, -0.2;
        NamedPost -1.0, -0.1;
        UnderDescription 0.5, 0.6;
        UnderQuestions 0.3, 0.8;

        // Its own words (`wording.rs`, `repeats.rs`).
        EndsSentence 0.8, -0.1;
        CutShort -0.8, -0.3;
        Price 0.2, 0.3;
        Date -0.5, 0.0;
        SaysSmallPrint -1.2, -0.2;
        SaysSignUp -1.0, -0.5;
        SaysAction -1.1, -0.7;
        SaysCredit -0.7, -0.4;
        SaidBefore -0.7, 1.1;
        ProseSaidBefore -1.1, 0.7;
        SaidOften -0.4, 0.3;

        // Measures from 0 to 1 (`survey.rs`).
        Always 0.6, -1.3;
        Length 0.5, 0.0;
        Prose 0.0, 0.4;
        Linked -0.4, -0.6;
        Jumping -0.6, 0.4;
        LinkedGroup -0.6, 1.0;
        ProseGroup -0.2, -0.5;
        ProseRegion -0.1, -1.4;
        FieldsInGroup -0.7, -0.4;
        TeasersInGroup -0.6, -0.3;
        ProseOfParent 1.4, -1.6;
        ProseAbove -1.2, 1.8;
        CommentOnProse -3.2, -0.4;
        DateInThread 0.6, 0.2;
        PostInThread 0.4, 0.7;
        QuoteInThread -1.2, 0.0;
        Card 0.2, -0.1;
        ManyCards 0.4, -0.1;
        CardsFillPage 1.0, -1.4;
        CardBesideProse -0.7, 1.3;
        CardTitle 0.0, 0.0;

        // How others fared at the first look (`company.rs`).
        Odds 0.0, 3.9;
        LikelyForPage 0.0, 1.0;
        Confidence 0.0, -1.8;
        LikelyPrevious 0.0, 0.8;
        LikelyNext 0.0, 1.2;
        LikelyBothSides 0.0, 1.3;
        HeadsLikely 0.0, 1.1;
        LikelyGroup 0.0, -0.1;
        LikelyKind 0.0, 3.6;
        KindFillsContent 0.0, 3.9;
        LikelyCopy 0.0, -2.9;
        LikelyProseCopy 0.0, -2.9;
        InBody 0.0, 1.5;
        BeforeBody 0.0, -0.1;
        AfterBody 0.0, -5.7;
        ContentOnPage 0.0, -1.2;
        ContentAbove 0.0, -1.4;
        AmidContent 0.0, 1.5;
        FurnitureSinceTitle 0.0, -1.5;
        ContentSinceTitle 0.0, -0.6;
    }
}

/// The chance that a block is content, from its clues and their strengths.
pub fn first_look(evidence: impl Iterator<Item = (Clue, f32)>) -> f32 {
    chance(evidence.map(|(clue, strength)| clue.weights().0 * strength).sum())
}

pub fn second_look(evidence: impl Iterator<Item = (Clue, f32)>) -> f32 {
    chance(evidence.map(|(clue, strength)| clue.weights().1 * strength).sum())
}

fn chance(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}
