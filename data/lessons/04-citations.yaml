title: {ko: 근거는 어디서 오는가, en: Where a citation comes from}
track: specialists
uses:
  - langchain.tools.tool
  - langchain.tools.ToolRuntime
chapter: 21
minutes: 9
today: 2026-07-27
goal:
  ko: 문서가 청크와 인덱스를 거쳐 근거가 되는 과정을 따라가고, 정책을 직접 고쳐 봅니다.
  en: Follow a document through chunks and an index to a citation, then change the policy yourself.
takeaway:
  ko: 에이전트는 문서가 아니라 인덱스에서 찾은 청크를 읽습니다. 어떻게 잘랐고 언제 만들었는지가 답을 정합니다.
  en: An agent reads chunks from an index, never the document. How they were cut, and when, decides the answer.

steps:
  - id: search
    title: {ko: 청크와 검색, en: Chunks and search}
    explain:
      ko: >-
        정책 문서는 조항 단위의 **청크**로 잘려 벡터 데이터베이스 Chroma에 들어 있습니다. 검색은 질문과 가까운 청크들을 돌려줍니다.
        고객의 말투 그대로 검색해 봅니다.
      en: >-
        The policies are cut into **chunks**, one per article, and kept in the vector database Chroma. A search returns the chunks
        nearest to the query. We search in a customer's own words.
    show: [chunks]
    do:
      - tool: search_policy
        args:
          query:
            ko: 사이즈가 안 맞아서 바꾸고 싶은데 택배비 내야 해요?
            en: The size is wrong and I want to swap it. Do I pay for postage?
    predict:
      question: {ko: "맨 위에 오는 청크는 무엇일까요?", en: "Which chunk comes first?"}
      about: article
      choices:
        - is: FAQ
          why:
            ko: 말투는 FAQ가 가장 가깝습니다. 하지만 FAQ는 조항을 풀어 쓴 것이라, 검색 코드가 그 원래 조항을 앞에 세웁니다.
            en: The FAQ is nearest in wording. But it only retells an article, so the search puts that article ahead of it.
        - is: 4
          right: true
          text: {ko: 제4조 (반품·교환 배송비), en: Article 4 (shipping fees)}
          why:
            ko: 일상적인 표현은 FAQ에서 검색되고, 그 FAQ가 가리키는 제4조가 같은 점수로 올라옵니다.
            en: The FAQ catches the everyday words, and Article 4, which it points to, rises with its score.
        - is: 7
          text: {ko: 제7조 (교환 조건), en: Article 7 (conditions for an exchange)}
          why:
            ko: 교환 이야기이긴 하지만 비용은 나오지 않습니다.
            en: It is about exchanges, but says nothing of what they cost.
    insight:
      ko: 청크마다 `doc_title`과 `article`이 메타데이터로 붙어 있습니다. 답변 끝의 근거는 모델의 기억이 아니라 이 메타데이터를 옮겨 적은 것입니다.
      en: Every chunk is labelled with `doc_title` and `article`. A citation is those labels copied out, not something the model remembers.
    source: [haru/policy/ranking.py:rank]

  - id: nothing-there
    title: {ko: 문서에 없는 것을 찾으면, en: Searching for what is not there}
    explain:
      ko: 두 정책 어디에도 해외 배송 이야기는 없습니다. 그래도 검색해 봅니다.
      en: Neither policy says a word about shipping abroad. We search for it anyway.
    do:
      - tool: search_policy
        args: {query: {ko: 해외 배송, en: shipping abroad}}
    predict:
      question: {ko: "청크가 몇 개 돌아올까요?", en: "How many chunks come back?"}
      about: passages
      choices:
        - is: 0
          why:
            ko: 벡터 검색은 맞는 것이 아니라 가까운 것을 찾습니다. 아무리 멀어도 가장 가까운 것은 있습니다.
            en: A vector search finds what is nearest, not what is right. However far off, something is always nearest.
        - is: 5
          right: true
          why:
            ko: 언제나 다섯 개입니다. 달라지는 것은 점수뿐입니다.
            en: There are always five. Only the scores differ.
    expect:
      facts: {article: []}
    insight:
      ko: 점수를 앞 단계와 비교해 보세요. 기준에 못 미친 청크를 코드가 표시해 주기 때문에, 에이전트가 엉뚱한 조항 대신 “정책 문서에서 확인되지 않음”이라고 말할 수 있습니다.
      en: Compare the scores with the last step's. Code marks the chunks below a cut-off, so the agent can say “not found” rather than cite the wrong article.
    source: [haru/agents/tools/policies.py:search_policy]

  - id: small-chunks
    title: {ko: 더 잘게 자르면, en: Cutting it finer}
    explain:
      ko: 제4조에는 교환 배송비와 함께 **불량이면 무료**라는 예외가 적혀 있습니다. 여러분만의 인덱스 사본을 조항 대신 60자씩 잘라 다시 만들고 검색합니다.
      en: Article 4 gives the exchange fee, and an exception, that it is **free for a defect**. We rebuild your own copy of the index in pieces of 60 characters, then search.
    do:
      - {rebuild: size, size: 60}
      - tool: search_policy
        args: {query: {ko: 단순변심 교환 배송비, en: change-of-mind exchange shipping fee}}
    predict:
      question: {ko: "맨 위 청크에 그 예외도 들어 있을까요?", en: "Will the first chunk hold that exception too?"}
      about: answer
      choices:
        - is: [무료, free]
          text: {ko: "들어 있다. 같은 조항이니까", en: "Yes, it is the same article"}
          why:
            ko: 글자 수로 자르면 조항이 어디서 끝나는지는 따지지 않습니다.
            en: A cut by length does not know where an article ends.
        - right: true
          text: {ko: 다른 청크로 떨어져 나간다, en: "No, it ends up in another chunk"}
          why:
            ko: 질문에 꼭 맞는 한 줄은 찾지만, 바로 다음 줄의 예외는 놓칩니다.
            en: It finds the one line that fits the query, and loses the exception on the next.
    expect:
      mentions: [["6,000"]]
    insight:
      ko: 모델은 받은 청크만 읽습니다. 예외가 잘려 나가면 근거까지 달린 틀린 답이 나올 수 있습니다. 그래서 의미 단위인 조항으로 자릅니다.
      en: A model reads only the chunks it is given. Cut off the exception, and you can get a wrong answer with a perfect citation. So we cut by article, the unit of meaning.
    source:
      - haru/policy/chunks.py:_by_article
      - haru/policy/chunks.py:_by_size

  - id: edit
    title: {ko: 정책을 고치면, en: Change the policy}
    explain:
      ko: 택배비가 올랐습니다. 여러분의 사본에서 교환 배송비를 8,000원으로 고쳐 저장하고, 곧바로 정책안내에게 물어봅니다.
      en: Postage has gone up. In your own copy we change the exchange fee to 8,000 won, save it, and ask the Policy agent straight away.
    do:
      - edit: {ko: 반품교환환불정책, en: Returns and Refunds Policy}
        find: {ko: "6,000원", en: "6,000 won"}
        replace: {ko: "8,000원", en: "8,000 won"}
      - &ask
        say:
          ko: 단순변심으로 교환하면 배송비가 얼마인가요?
          en: What is the shipping fee for a change-of-mind exchange?
        to: policy
    predict:
      question: {ko: "얼마라고 보고할까요?", en: "What fee will it report?"}
      about: answer
      choices:
        - is: "8,000"
          text: &new {ko: "8,000원", en: "8,000 won"}
          why:
            ko: 문서는 바뀌었지만, 에이전트는 문서를 읽지 않습니다.
            en: The document has changed, but the agent does not read the document.
        - is: "6,000"
          right: true
          text: &old {ko: "6,000원", en: "6,000 won"}
          why:
            ko: 인덱스는 만들던 때의 사본입니다. 옛 문장이 그대로 들어 있습니다.
            en: An index is a copy from the time it was built. The old sentence is still in it.
    insight:
      ko: 오류도 없고 근거도 달려 있는데 답은 예전 내용입니다. 이런 문제는 대화만 봐서는 알 수 없어서, 정책 인덱스 화면이 문서와 인덱스를 비교해 알려 줍니다.
      en: No error, a proper citation, and an outdated answer. A conversation cannot reveal that, so the Policy index page compares the documents with the index.
    source: [haru/policy/index.py:PolicyIndex.status]

  - id: rebuild
    title: {ko: 인덱스 다시 만들기, en: Rebuild the index}
    explain:
      ko: 고친 문서로 인덱스를 다시 만들고 같은 질문을 합니다. 프롬프트도 모델도 그대로입니다.
      en: Rebuild the index from the edited document and ask again. The prompt and the model stay as they are.
    continues: true
    do:
      - rebuild: article
      - *ask
    predict:
      question: {ko: "이제는 얼마라고 보고할까요?", en: "What fee will it report now?"}
      about: answer
      choices:
        - is: "8,000"
          right: true
          text: *new
          why:
            ko: 새 청크가 검색되고, 에이전트는 찾은 대로 옮깁니다.
            en: The new chunk is found, and the agent repeats what it finds.
        - is: "6,000"
          text: *old
          why:
            ko: 전문 에이전트는 앞선 요청을 기억하지 않습니다. 매번 새로 검색합니다.
            en: A specialist remembers no earlier request. It searches afresh every time.
    insight:
      ko: 학습 없이 에이전트의 지식을 바꿨습니다. 찾아서 읽고 답하는 이 방식을 **RAG**(검색 증강 생성)라고 합니다.
      en: You changed what an agent knows with no training at all. Finding, reading and then answering is called **RAG** (retrieval-augmented generation).
    source: [haru/policy/index.py:PolicyIndex.rebuild]

  - id: drift
    title: {ko: 안내하는 금액과 부과하는 금액, en: "What it says, and what it charges"}
    explain:
      ko: 안내는 이제 8,000원입니다. 그럼 실제로 교환을 접수해 봅시다.
      en: Customers are now told 8,000 won. Let us file a real exchange.
    continues: true
    do:
      - tool: request_exchange
        args:
          order_id: HR20260721001
          new_option: 블랙/270
          reason: {ko: 사이즈가 작아요, en: They are too small}
          reason_category: 단순변심
    predict:
      question: {ko: "기록에 적힐 배송비는 얼마일까요?", en: "What shipping fee goes on the record?"}
      about: fee
      choices:
        - is: 8000
          why:
            ko: 판정하는 코드는 정책 문서도 인덱스도 읽지 않습니다.
            en: The code that judges reads neither the policy nor the index.
        - is: 6000
          right: true
          why:
            ko: 코드가 쓰는 숫자는 `rules.toml`에 있고, 그 파일은 고치지 않았습니다.
            en: Code takes its figures from `rules.toml`, which we did not touch.
    expect:
      actions: [{type: 교환접수, fee: 6000}]
    insight:
      ko: 누가 문서를 고쳐도 실제 금액은 바뀌지 않으니 안전합니다. 대신 같은 숫자가 두 곳에 있어 어긋날 수 있습니다. 정책을 바꿀 때는 문서, 인덱스, 규칙을 함께 바꿉니다.
      en: Tampering with a document moves no money, which is safe. The price is one figure in two places. A policy change means the document, the index and the rules.
    source: [haru/shop/fees.py:draft_action]
