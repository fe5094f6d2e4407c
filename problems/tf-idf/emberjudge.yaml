difficulty: medium
reveal: always
reference: submissions/accepted/reference.py

steps:
  - {name: df, title: {en: The words and their df, zh: 词表中的词及其 df}, of: "[f'{word}: {df[word]}' for word in df]", after: df}
  - {name: idf, title: {en: The IDF for each df, zh: 各个 df 对应的 IDF}, of: "sorted(map(list, {(f'df = {df[word]}', idf[word]) for word in df}))", after: idf}
  - {name: scores, title: {en: Each document's score, zh: 各文档的得分}}
  - {name: best, title: {en: Documents returned and their scores, zh: 返回的文档及其得分}, of: "[value for i in best for value in (i + 1, scores[i])]", after: best}

mistakes:
  - name: wrong_words
    hint:
      zh: "文本里有大写字母、标点、数字或单个字符时，你分出的词和题面一致吗？"
      en: "Are your words the statement's when a text has capitals, punctuation, digits or single characters?"
    variants:
      - replace:
          "re.findall(\"[a-z0-9]+\", text.lower())": "text.lower().split()"
      - replace:
          "\"[a-z0-9]+\", text.lower()": "\"[A-Za-z0-9]+\", text"
      - replace:
          "[a-z0-9]+": "[a-z0-9_]+"
      - replace:
          "[a-z0-9]+": "[a-z0-9]{2,}"
      - replace:
          "[a-z0-9]+": "[a-z]+"

  - name: df_counts_occurrences
    hint:
      zh: "一个词在同一个文档里出现两次，它的 df 应当加几？"
      en: "A word is twice in one document. How much does that add to its df?"
    variants:
      - replace:
          "dict.fromkeys(document)": "document"

  - name: queries_in_df
    hint:
      zh: "你的 IDF 会随查询而变。它应当由哪些文本决定？"
      en: "Your IDFs change with the queries. Which texts should decide them?"
    variants:
      - replace:
          "in documents for word": "in documents + queries for word"
      - replace:
          "in documents for word": "in documents + queries for word"
          "(1 + n)": "(1 + n + m)"

  - name: another_idf
    hint:
      zh: "IDF 有好几种写法。把你的和题面的公式逐项比一比。"
      en: "There are several kinds of IDF. Compare yours with the formula, term by term."
    variants:
      - replace:
          "(1 + n) / (1 + df[word])": "n / df[word]"
      - replace:
          "(1 + n) / (1 + df[word])": "n / (1 + df[word])"
      - replace:
          "df[word])) + 1": "df[word]))"
          "weight / norm": "weight / (norm or 1)"
      - replace:
          "math.log(": "math.log10("

  - name: unknown_words_in_norm
    hint:
      zh: "查询里有文档中没出现过的词时，你的得分偏小。这个词影响了什么？"
      en: "Your scores are too low when a query has a word that no document has. What does that word affect?"
    variants:
      - replace:
          "tf * idf[word] for word, tf in Counter(text).items() if word in idf": "tf * idf.get(word, math.log(1 + n) + 1) for word, tf in Counter(text).items()"
      - replace:
          "tf * idf[word] for word, tf in Counter(text).items() if word in idf": "tf * idf.get(word, 1) for word, tf in Counter(text).items()"

  - name: query_weighted_differently
    hint:
      zh: "查询有多个词时你会出错。查询向量里，一个词的权重是多少？"
      en: "You go wrong on queries of several words. What is a word's weight in a query's vector?"
    variants:
      - replace:
          "unit_vector(query)": "unit_vector(list(dict.fromkeys(query)))"
      - replace:
          "def unit_vector(text):": "def unit_vector(text, idf=idf):"
          "unit_vector(query)": "unit_vector(query, dict.fromkeys(idf, 1))"

  - name: norm_of_shared_words
    hint:
      zh: "你的得分偏大。文档的范数应当包含它的哪些词？"
      en: "Your scores are too high. Which of a document's words belong in its norm?"
    variants:
      - replace:
          "for d in vectors]": "for d in (unit_vector([w for w in text if w in q]) for text in documents)]"

  - name: divides_by_zero_norm
    hint:
      zh: "一段文本不含词表中的任何词时，它的范数是多少？"
      en: "What is the norm of a text that has no word of the vocabulary?"
    variants:
      - replace:
          "    return {word: weight / norm": "    scale = 1 / norm\n    return {word: weight * scale"

  - name: returns_zero_scores
    hint:
      zh: "你返回的文档太多了。与查询毫无共同词的文档该不该出现？"
      en: "You return too many documents. Should one that shares no word with the query appear?"
    variants:
      - replace:
          "scores[i] > 0": "scores[i] >= 0"
      - replace:
          "scores[i] > 0": "max(scores) > 0"

  - name: wrong_ties
    hint:
      zh: "得分是对的，顺序不对。两个得分什么时候算相等？相等时谁在前？"
      en: "The scores are right, but not their order. When do two scores count as equal, and which then goes first?"
    variants:
      - replace:
          "9), i)": "9), -i)"
      - replace:
          "round(scores[i], 9)": "scores[i]"
      - replace:
          "round(scores[i], 9)": "round(scores[i], 4)"
