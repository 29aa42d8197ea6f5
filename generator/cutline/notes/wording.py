"""The few words that the renderer adds to a note."""

_WORDS = {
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
    "figure": ("Figure", "图"),
}


def word(key: str, lang: str) -> str:
    return _WORDS[key][lang.lower().startswith("zh")]
