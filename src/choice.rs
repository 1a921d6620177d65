//! Enums whose values go by words: in options, in the bindings' arguments, and in results.

/// An enum that `choice!` has defined.
pub trait Choice: Copy + PartialEq + Send + Sync + 'static {
    /// Each value in order, with its word and its comment, which is also its help.
    const ALL: &[(Self, &str, &str)];

    /// The word for it.
    fn word(self) -> &'static str;

    /// The value of a word. The error lists the words that there are.
    #[cfg(feature = "io")]
    fn named(word: &str) -> Result<Self, String> {
        Self::values().find(|value| value.word() == word).ok_or_else(|| {
            let words: Vec<_> = Self::values().map(Self::word).collect();
            format!("{word:?} is none of {}", words.join(", "))
        })
    }

    /// Every value, in order.
    fn values() -> impl Iterator<Item = Self> + Clone {
        Self::ALL.iter().map(|choice| choice.0)
    }
}

/// Defines an enum in which each value has a word. With `impl Display` it prints as that.
macro_rules! choice {
    (
        $(#[$attribute:meta])*
        pub enum $name:ident {
            $($(#[doc = $comment:literal])+ $value:ident = $word:literal,)+
        }
        $(impl $display:ident;)?
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $($(#[doc = $comment])+ $value,)+
        }

        impl $crate::choice::Choice for $name {
            const ALL: &[(Self, &str, &str)] = &[$((Self::$value, $word, concat!($($comment),+))),+];

            fn word(self) -> &'static str {
                Self::ALL[self as usize].1
            }
        }

        $(impl std::fmt::$display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad($crate::choice::Choice::word(*self))
            }
        })?
    };
}
pub(crate) use choice;
