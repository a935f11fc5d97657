title: {ko: 모델이 보는 것, en: What the model sees}
track: design
uses:
  - langchain.agents.create_agent
  - langchain.messages.HumanMessage
  - langchain.messages.AIMessage
  - langchain.messages.ToolMessage
  - langchain.tools.ToolRuntime
minutes: 10
today: 2026-07-27
goal:
  ko: 모델 호출을 하나씩 열어, 누가 무엇을 받고 무엇을 받지 못하는지 찾아봅니다.
  en: Open the model calls one by one, and find out who is sent what, and who is not.
takeaway:
  ko: 모델이 아는 것은 그 호출에 실어 보낸 글뿐입니다. 에이전트를 나누는 일은 누구에게 무엇을 보낼지 정하는 일입니다.
  en: A model knows only the text sent in that one call. To split work among agents is to decide who is sent what.

steps:
  - id: three-parts
    title: {ko: 호출에 실리는 세 가지, en: Three things in a call}
    explain:
      ko: >-
        `create_agent`는 모델을 부를 때마다 **시스템 프롬프트**, **도구 정의**, **메시지**를 보냅니다.
        이어폰을 물은 뒤, 보낸 글 전체에서 주문을 읽는 도구의 이름을 찾아봅니다.
      en: >-
        At each model call, `create_agent` sends a **system prompt**, **tool definitions** and **messages**.
        We ask about the earphones, then search all that was sent for the name of the tool that reads orders.
    show: [saw]
    do:
      - &earphones
        say: {ko: "이어폰은 어디쯤 왔나요?", en: "Where are my earphones?"}
      - look_for: get_my_orders
    predict:
      question: {ko: "`get_my_orders`라는 이름을 받는 것은 누구일까요?", en: "Who is sent the name `get_my_orders`?"}
      about: readers
      choices:
        - is: [supervisor, order]
          why:
            ko: 하루가 받는 도구는 `ask_…_agent` 셋뿐입니다. 그 뒤에 무엇이 있는지는 모릅니다.
            en: Haru's only tools are the three `ask_…_agent`. It is not told what lies behind them.
        - is: order
          right: true
          why:
            ko: 도구 정의는 그 도구를 가진 에이전트에게만 갑니다. 하루에게는 보고만 돌아옵니다.
            en: A definition goes only to the agent that holds the tool. Haru gets just the report.
        - is: []
          text: {ko: 아무도 받지 않는다. 도구는 코드다, en: "Nobody: a tool is code"}
          why:
            ko: 함수의 본문은 가지 않지만 이름, 설명, 인자는 글이 되어 갑니다. 모델은 그 글을 보고 고릅니다.
            en: The function's body is not sent, but its name, description and arguments are. The model chooses by them.
    insight:
      ko: 트레이스의 **모델이 본 것**에서 막대를 눌러 보세요. 고객은 한 줄을 썼을 뿐이고, 첫 호출의 거의 전부는 프롬프트와 도구 정의입니다.
      en: Click the bars under **What it saw** in the trace. The customer wrote one line; nearly all of the first call is prompt and tool definitions.
    source: [haru/agents/patterns/supervisor.py:as_tool]

  - id: memory
    title: {ko: 기억의 정체, en: What memory is}
    explain:
      ko: 고객이 한마디를 더 합니다. 담당에게 맡길 일은 없고, 하루가 호출 한 번으로 답합니다.
      en: The customer adds a remark. There is nothing to delegate, so Haru answers in one call.
    continues: true
    show: [saw]
    do:
      - say: {ko: 다음 주에 할머니 뵈러 가요. 고마워요!, en: Thanks! I am visiting my grandmother next week.}
    predict:
      question: {ko: "그 호출에는 메시지가 몇 개 실릴까요?", en: "How many messages does that call carry?"}
      about: messages
      choices:
        - is: 1
          text: {ko: "1개: 새 메시지만", en: "1: only the new one"}
          why:
            ko: 모델은 지난 호출을 기억하지 않습니다. 다시 보내지 않은 것은 없었던 일입니다.
            en: A model keeps nothing of its last call. What is not sent again never happened.
        - is: 3
          text: {ko: "3개: 질문, 답변, 새 메시지", en: "3: question, answer, and the new one"}
          why:
            ko: 고객의 화면에는 셋이 보이지만, 그 사이에 둘이 더 있었습니다.
            en: The customer's screen shows three, but two more lay between them.
        - is: 5
          right: true
          text: {ko: "5개: 위임과 보고까지", en: "5: the delegation and the report too"}
          why:
            ko: 질문(`HumanMessage`), 위임(`AIMessage`), 보고(`ToolMessage`), 답변, 그리고 새 메시지입니다.
            en: The question (`HumanMessage`), the delegation (`AIMessage`), the report (`ToolMessage`), the answer, and the new one.
    insight:
      ko: 기억이란 코드가 지난 메시지를 **매번 다시 보내는 것**입니다. 대화가 길수록 호출이 커지므로 Haru는 지난 12턴까지만 보냅니다.
      en: Memory is code **sending the old messages again, every time**. Calls grow with the conversation, so Haru sends only the last 12 turns.
    source: [haru/agents/turn.py:take_turn]

  - id: starts-empty
    title: {ko: 담당은 빈손으로 시작한다, en: A specialist starts empty}
    explain:
      ko: 이번 질문에는 하루가 주문조회와 정책안내를 부릅니다. 고객은 조금 전에 할머니 이야기를 했습니다.
      en: For this question Haru asks Orders and Policy. A moment ago the customer mentioned their grandmother.
    continues: true
    show: [saw]
    do:
      - say: {ko: "그거 교환하면 배송비가 얼마예요?", en: "What would it cost to exchange them?"}
      - &grandmother
        look_for: {ko: 할머니, en: grandmother}
    predict:
      question: {ko: "이 턴에서 “할머니”를 받는 것은 누구일까요?", en: "Who is sent “grandmother” in this turn?"}
      about: readers
      choices:
        - is: [supervisor, order, policy]
          why:
            ko: 에이전트끼리 함께 쓰는 기억은 없습니다. 메시지 목록은 저마다 따로입니다.
            en: The agents share no memory. Each has its own list of messages.
        - is: supervisor
          right: true
          why:
            ko: 담당은 위임 문장 하나로 시작합니다. 주문조회는 첫 턴에 자기가 한 일도 받지 않습니다.
            en: A specialist starts from one message, the delegation. Orders is not even sent its own work from the first turn.
        - is: []
          text: {ko: 아무도 받지 않는다. 상관없는 말이다, en: "Nobody: it is beside the point"}
          why:
            ko: 관련 있는 말만 골라 보내는 단계는 없습니다. 하루는 호출마다 그 말을 다시 받습니다.
            en: Nothing sorts out what matters. Haru is sent it again at every call.
    expect:
      facts: {route: [order, policy]}
    insight:
      ko: 정책안내의 첫 막대가 얼마나 짧은지 보세요. 대화가 길어져도 담당의 호출은 작게 남습니다. 대신 하루가 “그거”를 주문번호로 풀어 줘야 했습니다.
      en: See how short Policy's first bar is. A specialist's calls stay small however long the conversation gets. In return, Haru had to turn “them” into an order number.
    source: [haru/agents/delegation.py:delegate]

  - id: own-words
    title: {ko: 일부러 더 보내는 것, en: Sent on purpose}
    explain:
      ko: 하루의 위임은 요약이라서 고객이 말한 사유가 빠지거나 바뀔 수 있습니다. 이번에는 주문조회가 주문을 찾고, 요청처리가 기록을 씁니다.
      en: Haru's delegations are summaries, which can lose or bend the customer's reason. This time Orders finds the order, and Actions writes a record.
    continues: true
    show: [saw]
    do:
      - say:
          ko: 운동화가 작아요. 검정 270으로 교환해 주세요.
          en: The sneakers are too small. Please exchange them for black 270.
      - *grandmother
    predict:
      question: {ko: "이번에는 누가 “할머니”를 받을까요?", en: "Who is sent “grandmother” this time?"}
      about: readers
      choices:
        - is: supervisor
          why:
            ko: 위임 문장만 간다면 그렇습니다. 그런데 코드가 한 담당에게는 더 붙여 보냅니다.
            en: True if only the delegation went. But for one specialist, code adds to it.
        - is: [supervisor, action]
          right: true
          why:
            ko: 쓰는 담당에게는 코드가 고객의 최근 말을 그대로 붙여 줍니다. 사유를 원문에서 읽게 하려는 것입니다.
            en: For the one that writes, code attaches the customer's recent words, so that it reads the reason at first hand.
        - is: [supervisor, order, action]
          why:
            ko: 읽기만 하는 담당은 잘못 알아들어도 기록을 망치지 않으니, 짧은 위임으로 충분합니다.
            en: A reader that misunderstands spoils no record, so a short delegation will do.
    expect:
      actions: [{type: 교환접수, new_option: 블랙/270}]
      facts: {route: [order, action]}
    insight:
      ko: 적게 보내면 싸지만 빠지는 것이 생기고, 많이 보내면 상관없는 말도 따라갑니다. 이것을 에이전트마다 정하는 일을 **컨텍스트 엔지니어링**이라고 합니다.
      en: Send little, and it is cheap but things get lost. Send much, and the irrelevant goes along. Settling this for each agent is called **context engineering**.
    source: [haru/agents/delegation.py:briefing]

  - id: never-sent
    title: {ko: 누구의 주문인지는 어떻게 알까, en: "Whose orders, though?"}
    explain:
      ko: 첫 질문으로 돌아갑니다. 로그인한 고객은 C003이고, 답변에는 정확히 그 고객의 주문이 나왔습니다.
      en: Back to the first question. Customer C003 is logged in, and the answer gave exactly that customer's order.
    show: [saw]
    do:
      - *earphones
      - look_for: C003
    predict:
      question: {ko: "“C003”을 받는 것은 누구일까요?", en: "Who is sent “C003”?"}
      about: readers
      choices:
        - is: [supervisor, order]
          why:
            ko: 위임에 고객 번호를 적어 넘긴다면, 고객이 말로 그 번호를 바꾸게 할 수도 있습니다.
            en: If the id travelled in the delegation, a customer could talk a model into changing it.
        - is: order
          why:
            ko: "`get_my_orders`에는 고객 번호를 받는 인자가 없습니다."
            en: "`get_my_orders` has no argument for a customer."
        - is: []
          right: true
          why:
            ko: 도구가 `ToolRuntime`에서 직접 읽습니다. LangChain은 이 인자를 도구 정의에서 뺍니다.
            en: The tool reads it from `ToolRuntime`, an argument that LangChain leaves out of the definition.
    expect:
      mentions: [[배송중, 배송 중, in transit, on its way, shipped]]
    insight:
      ko: 길은 둘입니다. 모델이 판단할 것은 `messages`로, 모델이 건드리면 안 되는 것은 `invoke(…, context=…)`로 보냅니다.
      en: There are two ways in. What the model must weigh goes in `messages`. What it must not touch goes in `invoke(…, context=…)`.
    source: [haru/agents/tools/orders.py:get_my_orders]

  - id: say-it-all
    title: {ko: 혼자 읽어도 통하는 위임, en: A delegation that stands alone}
    explain:
      ko: >-
        고객이 “제 동생은 골드 등급이에요”라고 한 뒤에 적립률을 물었고, 하루가 그 질문을 그대로 넘겼습니다.
        먼저 실행해서 정책안내가 받은 것을 보세요. 그다음 **동생의 적립률만** 돌아오도록 위임을 고치세요.
      en: >-
        The customer said “My sister has the Gold grade”, then asked about points, and Haru passed the question on as it was.
        Run it, and see what Policy is sent. Then mend the delegation so that **only the sister's rate** comes back.
    principles: [4]
    show: [saw]
    do:
      - say: {ko: "그럼 그 등급은 적립률이 얼마예요?", en: "And what is the points rate for that one?"}
        to: policy
    exercise:
      hint:
        ko: 정책안내는 앞의 대화를 받지 않습니다. “그 등급”이 무엇인지 위임 안에 적으세요.
        en: Policy is not sent the conversation. Say in the delegation what “that one” is.
      solution:
        - say: {ko: "골드 등급의 포인트 적립률은 얼마예요?", en: "What is the points rate for the Gold grade?"}
          to: policy
    expect:
      mentions: [["3%"]]
      never: ["2%"]
    insight:
      ko: 에이전트가 엉뚱한 답을 하면 프롬프트를 고치기 전에 **그 호출이 받은 것**부터 읽으세요. 필요한 사실이 아예 가지 않았을 수 있습니다.
      en: When an agent answers oddly, read **what that call was sent** before you touch its prompt. The fact that it needed may never have gone.
    source: [haru/agents/tracing.py:TraceModelCalls]
