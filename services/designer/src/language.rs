//! Tells a doc in another language from one in English that the reader merely does not understand.

const ENGLISH: &str = "the and of to with you is are it that can has have for on by from each at when";
const OTHER: &str = "der das und ist nicht mit ein eine einer wird auf von zu den dem sich es gibt kann \
    le la les des et est une un du dans avec sur pour il que qui el los las y con por para una del se en \
    di che per gli è uma com não os um het een van og och att är på się nie jest na w je ve bir ile dan yang";

pub fn is_foreign(doc: &str) -> bool {
    let lower = doc.to_lowercase();
    let letters = lower.chars().filter(|letter| letter.is_alphabetic());
    let (latin, other_script): (Vec<_>, Vec<_>) = letters.partition(|letter| *letter < '\u{250}');
    let words_among = |list: &str| {
        let list: Vec<_> = list.split(' ').collect();
        lower.split(|c: char| !c.is_alphabetic()).filter(|word| list.contains(word)).count()
    };
    other_script.len() > latin.len() || words_among(OTHER) > 1 + 2 * words_among(ENGLISH)
}
