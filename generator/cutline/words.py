"""The interface's text, in English and Chinese."""

import re

_WORDS = {
    "skip": ("Skip to the text", "跳到正文"),
    "notes": ("Notes", "目录"),
    "contents": ("Contents", "目录"),
    "on_this_page": ("On this page", "本页内容"),
    "previous": ("Previous", "上一篇"),
    "next": ("Next", "下一篇"),
    "pager": ("Previous and next", "上一篇与下一篇"),
    "all_notes": ("All notes…", "全部讲义…"),
    "language": ("Language", "语言"),
    "theme": ("Switch between light and dark", "切换浅色与深色"),
    "search": ("Search", "搜索"),
    "results": ("Search results", "搜索结果"),
    "no_results": ("Nothing found", "没有找到"),
    "handout": ("Download as one offline file", "下载离线讲义（单个文件）"),
    "figure": ("Figure {n}", "图 {n}"),
    "undefined": ("undefined", "无定义"),
    "play": ("Play", "播放"),
    "embed": ("Embed", "嵌入"),
    "snippet": ("HTML for your blog", "贴到博客里的 HTML"),
    "state_link": ("Link to these positions", "指向当前位置的链接"),
    "copy_it": ("Copy", "复制"),
    "copied": ("Copied", "已复制"),
    "from_note": ("From: {title}", "出自：{title}"),
    "not_found": ("Page not found", "找不到页面"),
    "not_found_text": ("There is no page at this address.", "这个地址没有对应的页面。"),
    "home": ("Go to the home page", "回到首页"),
    # Within a note.
    "proof": ("Proof", "证明"),
    "answer": ("Answer", "答案"),
    "details": ("Details", "详情"),
    "note": ("Note", "说明"),
    "tip": ("Tip", "提示"),
    "important": ("Important", "重要"),
    "warning": ("Warning", "警告"),
    "caution": ("Caution", "注意"),
    "anchor": ("Link to this section", "本节链接"),
    "done": ("Done", "已完成"),
    "to do": ("To do", "未完成"),
    "footnotes": ("Footnotes", "脚注"),
    "back": ("Back to the text", "返回正文"),
}
_LANGUAGE_NAMES = {
    "ar": "العربية",
    "de": "Deutsch",
    "en": "English",
    "es": "Español",
    "fr": "Français",
    "it": "Italiano",
    "ja": "日本語",
    "ko": "한국어",
    "pt": "Português",
    "ru": "Русский",
    "zh": "中文",
}
_TABLES = [{key: pair[column] for key, pair in _WORDS.items()} for column in (0, 1)]


def primary(lang: str) -> str:
    """`zh` for `zh-CN`."""
    return lang.replace("_", "-").partition("-")[0].lower()


def for_language(lang: str) -> dict[str, str]:
    return _TABLES[primary(lang) == "zh"]


def word(key: str, lang: str) -> str:
    return for_language(lang)[key]


def language_name(lang: str) -> str:
    """What a language calls itself, where that is known."""
    name = _LANGUAGE_NAMES.get(primary(lang), lang)
    return name if name == lang or lang == primary(lang) else f"{name} ({lang})"


def is_known_language(name: str) -> bool:
    """Whether a folder's name is a language code such as `en`, `zh-CN` or `zh-Hans`."""
    pattern = r"[a-z]{2}([-_]([A-Za-z]{2}|[Hh]an[st]))?"
    return name[:2] in _LANGUAGE_NAMES and bool(re.fullmatch(pattern, name))
