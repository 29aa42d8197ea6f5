"""TeX as people write it for KaTeX, MathJax and Typora, to MathML.

`tokens` → `macros` → `tree` → `rewriter` give the TeX that math-core reads; `mathml` calls it.
"""
