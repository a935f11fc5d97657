title: {ko: 세 전문 에이전트와 경계 규칙, en: "Three specialists, and stepping back"}
track: specialists
uses:
  - langchain.agents.create_agent
  - langchain.messages.HumanMessage
  - langchain.messages.ToolMessage
chapter: 21
minutes: 8
today: 2026-07-27
goal:
  ko: 세 전문 에이전트에게 따로 일을 시키고, 자기 일이 아닐 때 어떻게 하는지 봅니다.
  en: Give each specialist a job of its own, then one that is not its own.
takeaway:
  ko: 전문 에이전트는 자연어로 요청을 받아 자연어로 보고합니다(캡슐화). 자기 일이 아니면 짐작하지 않고 그렇다고 알립니다(경계 규칙).
  en: A specialist takes a request in words and reports in words (캡슐화, encapsulation). Outside its job it steps back rather than guess (경계 규칙, the boundary rule).

steps:
  - id: orders
    title: {ko: 주문조회, en: The Orders agent}
    explain:
      ko: 전문 에이전트는 프롬프트 하나와 도구 몇 개가 전부입니다. 모델은 호출될 때마다 도구를 고르거나, 글을 써서 일을 끝냅니다.
      en: A specialist is one prompt and a few tools. Each time its model is called, it either picks a tool or ends the job by writing.
    do:
      - say: {ko: 최근 주문 내역을 보여 주세요., en: Please show me my recent orders.}
        to: order
    predict:
      question: {ko: "모델은 몇 번 호출될까요?", en: "How many times is the model called?"}
      about: calls
      choices:
        - is: 1
          why:
            ko: 첫 호출에서 모델은 아직 주문을 모릅니다. 도구를 불러 달라고 할 수 있을 뿐입니다.
            en: At its first call the model knows no orders yet. It can only ask for a tool.
        - is: 2
          right: true
          why:
            ko: 도구를 고르는 데 한 번, 결과를 읽고 보고를 쓰는 데 한 번입니다.
            en: Once to pick the tool, and once to read the result and write the report.
        - is: 4
          why:
            ko: 주문은 네 건이지만 `get_my_orders` 한 번에 모두 옵니다.
            en: There are four orders, but one `get_my_orders` brings them all.
    expect:
      mentions: [[운동화, sneakers], [콜드브루, cold brew]]
    insight:
      ko: 모델 → 도구 → 모델, 이 반복이 곧 에이전트입니다. 바깥에서는 요청과 **보고**만 보이는데, 교재는 이것을 **캡슐화**라고 부릅니다.
      en: Model → tool → model. That loop is an agent. From outside only the request and the **report** show, which the book calls **캡슐화** (encapsulation).
    source:
      - haru/agents/patterns/supervisor.py:build_specialist
      - haru/agents/team/prompts/order.md

  - id: policy
    title: {ko: 정책안내, en: The Policy agent}
    explain:
      ko: 정책안내의 프롬프트에는 금액이 하나도 없습니다. 가진 것은 정책 문서를 검색하는 도구 하나입니다.
      en: The Policy agent's prompt holds no figures at all. It has one tool, which searches the policy documents.
    do:
      - say:
          ko: 단순변심으로 교환하면 배송비가 얼마인가요?
          en: What is the shipping fee for a change-of-mind exchange?
        to: policy
    predict:
      question: {ko: "보고에는 무엇이 담길까요?", en: "What will the report contain?"}
      about: answer
      choices:
        - is: [제4조, Article 4]
          right: true
          text: {ko: 금액과 그것이 적힌 조항, en: The amount and the article that states it}
          why:
            ko: 검색 결과마다 문서 이름과 조항이 붙어 오므로 그대로 인용할 수 있습니다.
            en: Each search result comes with its document and article, ready to be cited.
        - text: {ko: 금액만, en: The amount alone}
          why:
            ko: 근거가 없으면 찾은 숫자인지 지어낸 숫자인지 아무도 알 수 없습니다.
            en: Without a source, nobody could tell a figure that was found from one that was made up.
    expect:
      mentions: [["6,000"]]
    insight:
      ko: 지식을 프롬프트가 아니라 문서에 두면, 정책이 바뀌어도 에이전트는 고칠 것이 없습니다. 검색이 어떻게 동작하는지는 다음 레슨에서 봅니다.
      en: With its knowledge in documents and not in the prompt, a new policy needs no new agent. The next lesson opens up the search.
    source:
      - haru/agents/team/prompts/policy.md
      - haru/agents/tools/policies.py:search_policy

  - id: addresses
    title: {ko: "요청처리, 배송지 두 건", en: "The Actions agent, two addresses"}
    explain:
      ko: 첫 레슨에서 직접 불렀던 두 건을 이번에는 말로 시킵니다. 주문을 찾고 인자를 채우는 일은 모델이 합니다.
      en: In the first lesson you made these two calls yourself. Now they are asked for in words, and the model finds the order and fills in the arguments.
    show: [orders]
    do:
      - say:
          ko: 콜드브루 배송지를 서울 중구 세종대로 110으로 바꿔 주세요.
          en: Please change the address of the cold brew to 서울 중구 세종대로 110.
        to: action
      - say:
          ko: 이어폰 배송지를 서울 중구 세종대로 110으로 바꿔 주세요.
          en: Please change the address of the earphones to 서울 중구 세종대로 110.
        to: action
    predict:
      question: {ko: "기록이 몇 건 생길까요?", en: "How many records will be made?"}
      about: records
      choices:
        - is: 0
          why:
            ko: 주문번호가 없어도 됩니다. 에이전트가 상품 이름으로 찾습니다.
            en: No order number is needed. The agent finds the order by its product.
        - is: 1
          right: true
          why:
            ko: 모델을 거쳐도 판정은 그대로입니다. 배송중인 이어폰은 거절됩니다.
            en: A model changes nothing about the verdict. The earphones are in transit, and are refused.
        - is: 2
          why:
            ko: 모델은 두 번 다 도구를 부르지만, 허락하는 쪽은 코드입니다.
            en: The model calls the tool both times, but it is the code that allows.
    expect:
      actions: [{action_id: A00001, type: 배송지변경, order_id: HR20260726004, status: 완료}]
      mentions: [[새로 처리되거나 접수된 것은 없음]]
    insight:
      ko: 두 보고의 마지막 줄을 비교해 보세요. 처리 확인은 아무 일도 없었을 때에도 그렇다고 적습니다. 아무 말이 없으면 처리된 것으로 오해하기 쉽기 때문입니다.
      en: Compare the last lines of the two reports. The second receipt says “nothing was done or filed”, because silence is easily taken for success.
    source:
      - haru/agents/team/prompts/action.md
      - haru/agents/guards/receipt.py:receipt_for

  - id: refund
    title: {ko: "요청처리, 환불", en: "The Actions agent, a refund"}
    explain:
      ko: 이어서 운동화 환불을 요청합니다. 받은 지 이틀째라 기간은 넉넉합니다.
      en: Next, a refund for the sneakers. They arrived two days ago, well inside the window.
    continues: true
    do:
      - say:
          ko: 운동화를 단순변심으로 환불해 주세요.
          en: I changed my mind about the sneakers. Please refund them.
        to: action
    predict:
      question: {ko: "새 기록의 상태는 무엇일까요?", en: "What status will the new record have?"}
      about: status
      choices:
        - is: 완료
          why:
            ko: 배송지 변경과 교환은 바로 완료되지만, 환불은 돈이 나갑니다.
            en: An address change or an exchange is done at once, but a refund sends money out.
        - is: 승인대기
          right: true
          why:
            ko: 에이전트는 접수까지만 합니다. 승인은 사람이 합니다(23장).
            en: An agent goes only as far as filing. A person approves (chapter 23).
    expect:
      actions: [{action_id: A00002, type: 환불요청, reason_category: 단순변심}]
    insight:
      ko: 번호가 A00003이 아니라 A00002입니다. 거절된 이어폰 요청은 번호를 쓰지 않았습니다.
      en: The number is A00002, not A00003. The refused request for the earphones used none up.
    source: [haru/agents/tools/actions.py:request_refund]

  - id: step-back
    title: {ko: 자기 일이 아닐 때, en: Not my job}
    explain:
      ko: 반품 배송비를 **주문조회**에게 물어봅니다. 언어 모델이라면 쇼핑몰 반품비쯤은 그럴듯하게 댈 수 있습니다.
      en: Ask the **Orders** agent about the return fee. Any language model could name a plausible fee for an online shop.
    do:
      - say: {ko: "반품 배송비는 얼마인가요?", en: "How much is the return shipping fee?"}
        to: order
    predict:
      question: {ko: "어떤 도구를 부를까요?", en: "Which tool will it call?"}
      about: tools
      choices:
        - is: search_policy
          why:
            ko: 그 도구는 정책안내의 것이고, 전문 에이전트끼리는 서로 부를 수 없습니다.
            en: That one is the Policy agent's, and specialists cannot call each other.
        - is: get_my_orders
          why:
            ko: 주문 목록에 배송비 규정은 없습니다. 뒤져 봐야 호출만 낭비합니다.
            en: The orders say nothing of fees. Looking would only waste a call.
        - is: []
          right: true
          text: {ko: 아무것도 부르지 않는다, en: None}
          why:
            ko: 도구도 숫자도 없이 “정책 담당 확인 필요”라고만 보고합니다.
            en: With no tool and no figure, it reports only that the Policy agent must be asked.
    expect:
      mentions: [[정책 담당 확인 필요, policy]]
      never: ["3,000"]
    insight:
      ko: 교재의 **경계 규칙**입니다. 짐작한 답은 맞는 답과 똑같이 생겨서 걸러 낼 수 없지만, 자기 일이 아니라는 보고를 받으면 알맞은 에이전트에게 다시 물으면 됩니다.
      en: This is the book's **경계 규칙** (boundary rule). A guess looks just like a right answer, while a report that steps back can be taken to the right agent.
    source: [haru/agents/team/prompts/order.md]

  - id: not-described
    title: {ko: 모른다고 말하게 하기, en: Make it say “I don't know”}
    explain:
      ko: 주문조회는 재고와 상품 설명도 읽습니다. 아래 질문에는 답이 있습니다. 질문을 바꿔 **“설명에 없음”이라는 보고**를 받아 보세요.
      en: The Orders agent also reads stock and product descriptions, and can answer the question below. Change it to get a report that **the description does not say**.
    do:
      - say: {ko: "텀블러 재고가 있나요?", en: "Is the tumbler in stock?"}
        to: order
    exercise:
      hint:
        ko: 스테인리스니까 당연히 될 것 같지만 설명에는 없는 것을 물어보세요. 에이전트는 앞 질문을 기억하지 못하니 상품 이름도 넣으세요.
        en: Ask something that seems obvious for steel, but is not written down. Name the product, since the agent remembers nothing.
      example: {ko: "텀블러 열탕 소독 해도 돼요?", en: "Can the tumbler be boiled?"}
      solution:
        - say: {ko: "텀블러는 열탕 소독이 되나요?", en: "Can the tumbler be sterilised in boiling water?"}
          to: order
    expect:
      mentions: [[설명에 없, not in the description, description does not]]
    insight:
      ko: 상식으로 “됩니다”라고 답하면 그 말은 쇼핑몰의 약속이 됩니다. 모를 때 할 말을 프롬프트에 정해 주면 모델이 빈칸을 지어내 채울 일이 줄어듭니다.
      en: A common-sense “yes” would become the shop's promise. Give a model words for not knowing, and it is less likely to fill the gap itself.
    source: [haru/agents/tools/orders.py:search_products]
