"""The settings of other tools that we neither read nor know to be harmless.

Each table has the keys that we read, and those that change only the look, the navigation, or
outputs other than the site. A dot leads into a section or a list, and `*` is any text.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase

from cutline.content.courses.folder import Value
from cutline.content.courses.rules import Unread

_QUARTO = """
    project.type project.title project.render project.output-dir project.resources project.preview
    project.lib-dir project.execute-dir website book profile metadata-file metadata-files format
    draft echo eval output include warning error server execute.echo execute.eval execute.output
    execute.include execute.warning execute.message execute.error execute.enabled execute.timeout
    execute.freeze execute.cache execute.daemon execute.keep-* execute.fig* execute.out* message
    knitr.opts_chunk.echo knitr.opts_chunk.eval knitr.opts_chunk.include knitr.opts_chunk.warning
    knitr.opts_chunk.message knitr.opts_chunk.results knitr.opts_chunk.comment knitr.opts_chunk.dev*
    knitr.opts_chunk.collapse knitr.opts_chunk.fig* knitr.opts_chunk.out* knitr.opts_chunk.dpi
    knitr.opts_chunk.cache* knitr.opts_chunk.tidy* knitr.opts_chunk.R.options
    freeze cache jupyter engine editor* keep-* df-print from
    *title* description* author* date* institute abstract keywords categories license copyright
    lang language dir image* cover-image logo footer header-includes include-in-header
    include-before-body include-after-body bibliography biblio* csl cite* citation* nocite link-*
    reference* footnotes-* crossref* number-* toc* theme brand css *highlight* code-* fig-* tbl-*
    *cap-location callout-* *font* *color* linestretch grid page-* margin* max-width width height
    anchor-sections smooth-scroll lightbox html-* embed-resources self-contained* standalone search
    comments sidebar repo-actions other-links format-links notebook-* canonical-url open-graph
    twitter-card email-obfuscation appendix-* back-to-top-navigation bread-crumbs mermaid*
    respect-user-color-scheme default-image-extension body-classes documentclass classoption
    geometry papersize pdf-* latex-* output-file slide-* *transition* incremental chalkboard
    scrollable smaller center* controls* progress history hash* menu multiplex preview-links
    navigation-mode auto-* show-slide-number pointer axe
"""
_JUPYTER_BOOK = """
    title author* copyright logo project description email exclude_patterns only_build_toc_files
    execute parse html latex launch_buttons repository bibtex_* sphinx.recursive_update
    sphinx.config.html_* sphinx.config.latex_* sphinx.config.mathjax* sphinx.config.bibtex_*
    sphinx.config.intersphinx_* sphinx.config.myst_* sphinx.config.language sphinx.config.numfig*
    sphinx.config.exclude_patterns sphinx.config.include_patterns sphinx.config.hide_solutions
    sphinx.config.external_toc_exclude_missing sphinx.config.nb_remove_code_* sphinx.config.ogp_*
    sphinx.config.nb_output_stderr sphinx.config.*execution_* sphinx.config.nb_merge_streams
    sphinx.config.jupyter_execute_notebooks sphinx.config.nb_render_* sphinx.config.nb_mime_*
    sphinx.config.nb_code_prompt_* sphinx.config.suppress_warnings sphinx.config.linkcheck_*
    sphinx.config.pygments_* sphinx.config.copybutton_* sphinx.config.redir*
    sphinx.config.templates_path sphinx.config.math_* sphinx.config.exercise_style
    sphinx.config.proof_* sphinx.config.togglebutton_*
    sphinx.extra_extensions.sphinx_exercise sphinx.extra_extensions.sphinx_proof
    sphinx.extra_extensions.sphinx_design sphinx.extra_extensions.sphinx_*button
    sphinx.extra_extensions.sphinx_*tabs* sphinx.extra_extensions.sphinx_multitoc_numbering
    sphinx.extra_extensions.sphinx_jupyterbook_latex sphinx.extra_extensions.sphinx_sitemap
    sphinx.extra_extensions.*redir* sphinx.extra_extensions.*opengraph
    sphinx.extra_extensions.*bibtex sphinx.extra_extensions.*intersphinx
    sphinx.extra_extensions.*mathjax
"""
_MYSTMD = """
    version extends site project.id project.toc project.exclude project.math project.bibliography
    project.numbering project.references project.*title project.description project.keywords
    project.author* project.contributors project.editors project.reviewers project.affiliations
    project.date project.license project.copyright project.github project.*_url project.doi
    project.subject project.venue project.funding project.open_access project.banner project.social
    project.thumbnail project.abbreviations project.export* project.download* project.binder
    project.jupyter project.thebe project.kernelspec project.error_rules project.settings.output_*
    project.settings.*_output project.settings.myst_to_tex
"""
_MKDOCS = """
    INHERIT docs_dir exclude_docs draft_docs not_in_nav nav site_* repo_* edit_uri* copyright theme
    extra extra_css extra_javascript use_directory_urls strict dev_addr remote_* validation watch
    google_analytics plugins.search plugins.tags plugins.social plugins.offline plugins.privacy
    plugins.minify plugins.glightbox plugins.redirects plugins.section-index plugins.git-*
    plugins.rss plugins.literate-nav plugins.toggle-sidebar
"""
_MARKDOWN_EXTENSIONS = """
    abbr admonition attr_list codehilite def_list extra fenced_code footnotes md_in_html meta nl2br
    sane_lists smarty tables toc arithmatex betterem caret details emoji highlight inlinehilite keys
    magiclink mark smartsymbols superfences tabbed tasklist tilde mdx_math
"""
_MDBOOK = "book build rust output preprocessor.katex preprocessor.index preprocessor.toc"


def of_quarto(levels: Iterable[Value]) -> Iterator[Unread]:
    for level in levels:
        yield from _unread(level, _QUARTO.split())
        for name, options in level["format"].items():
            if name in ("html", "revealjs"):
                yield from _unread(options, _QUARTO.split())
            elif name.endswith(("-html", "-revealjs")):  # an extension, which may bring filters
                yield Unread(level.file.place(name), f"format.{name}")


def of_jupyter_book(config: Value) -> Iterator[Unread]:
    """The settings of one Sphinx extension share their first word, and are named as one."""
    found = [*_unread(config, _JUPYTER_BOOK.split())]
    families = [re.sub(r"^(sphinx\.config\.[^_]+_).*", r"\1*", one.name) for one in found]
    for one, family in zip(found, families, strict=True):
        yield one._replace(name=family) if families.count(family) > 1 else one


def of_mystmd(files: Iterable[Value]) -> Iterator[Unread]:
    return (one for file in files for one in _unread(file, _MYSTMD.split()))


def of_mkdocs(files: Iterable[Value]) -> Iterator[Unread]:
    known = _MKDOCS.split() + [f"markdown_extensions.*{n}" for n in _MARKDOWN_EXTENSIONS.split()]
    return (one for file in files for one in _unread(file, known))


def of_mdbook(config: Value) -> Iterator[Unread]:
    return _unread(config, _MDBOOK.split())


def _unread(section: Value, known: Sequence[str], prefix: str = "") -> Iterator[Unread]:
    for item in section:
        for key, value in [(item.text, item)] if item.text else item.items():
            name = prefix + key
            if any(pattern.startswith(f"{name}.") for pattern in known):
                yield from _unread(value, known, f"{name}.")
            elif value.data != [] and not any(fnmatchcase(name, pattern) for pattern in known):
                yield Unread(section.file.place(key), name)
