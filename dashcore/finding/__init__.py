"""From a page to its samples. Print, rules, frames and the desk are nobody's sample."""
