title: {ko: 담당 추가하기, en: Add a specialist}
track: building
uses:
  - langchain.tools.tool
  - langchain.tools.ToolRuntime
  - langchain.agents.create_agent
minutes: 12
today: 2026-07-27
goal:
  ko: 표 하나로 쿠폰 담당을 만들어 팀에 넣고, 설명 한 줄이 경로를 어떻게 바꾸는지 봅니다.
  en: Make a coupon specialist from a small table, add it to the team, and see how one line of description steers the route.
takeaway:
  ko: 담당은 설명, 프롬프트, 도구입니다. 슈퍼바이저는 설명을 보고 고르니, 맡을 일을 빠짐없이 적되 남의 일은 적지 마세요.
  en: A specialist is a description, a prompt and tools. The supervisor chooses by the description, so name all of its job and none of another's.

steps:
  - id: join
    title: {ko: 넷째 담당, en: A fourth specialist}
    explain:
      ko: >-
        하루마켓이 쿠폰을 시작했는데, 주문에도 정책 문서에도 쿠폰 이야기는 없습니다. **설명**, **프롬프트**, 표를 읽는 **도구** 하나로 담당을 만듭니다.
        슈퍼바이저의 코드는 고치지 않습니다.
      en: >-
        The shop now has coupons, and neither the orders nor the policies mention them. We make a specialist from a **description**, a **prompt** and one **tool** that reads a table.
        The supervisor's code stays as it is.
    do:
      - &coupon
        specialist: coupon
        name: {ko: 쿠폰안내, en: Coupons}
        description: &good
          ko: 고객의 쿠폰과 할인 코드를 조회한다.
          en: Looks up the customer's coupons and discount codes.
        prompt:
          ko: 도구로 조회해서 코드와 할인율을 보고한다. 없는 쿠폰을 지어내지 않는다.
          en: Call your tool, and report each code and discount. Never make one up.
        table:
          ko: |
            customer_id,쿠폰,코드,할인
            C003,생일 축하,BDAY15,15%
            C001,첫 구매,HELLO20,20%
            ,여름맞이,SUMMER10,10%
          en: |
            customer_id,coupon,code,discount
            C003,Birthday,BDAY15,15%
            C001,Welcome,HELLO20,20%
            ,Summer,SUMMER10,10%
      - &ask
        say: {ko: "제 쿠폰 뭐가 있나요?", en: "Which coupons do I have?"}
    predict:
      question: {ko: "하루는 누구를 부를까요?", en: "Whom does Haru ask?"}
      about: route
      choices:
        - is: policy
          why:
            ko: 새 담당이 없다면 여기로 가서 “문서에 없다”는 답을 받습니다.
            en: Without the newcomer it would, and would hear that the documents do not say.
        - is: coupon
          right: true
          text: &newcomer {ko: 쿠폰안내, en: Coupons}
          why:
            ko: 담당이 늘면 하루에게 도구 `ask_coupon_agent`가 생기고, 설명이 그 도구의 설명이 됩니다.
            en: Haru gains a tool, `ask_coupon_agent`, whose description is the specialist's.
        - is: [order, coupon]
          text: {ko: 주문조회 → 쿠폰안내, en: Orders → Coupons}
          why:
            ko: 고객이 누구인지 먼저 알아볼 필요가 없습니다. 도구가 이미 압니다.
            en: Nobody needs to find out first who the customer is. The tool knows.
    expect:
      mentions: [[BDAY15], [SUMMER10]]
    insight:
      ko: "`create_agent`로 만든 에이전트를 `@tool`로 감싸 슈퍼바이저의 도구 목록에 넣은 것이 전부입니다. 원래 있던 세 담당도 똑같이 만들어집니다."
      en: An agent from `create_agent`, wrapped in `@tool`, joined the supervisor's tools. That is all, and the first three are made in the same way.
    source: [haru/agents/patterns/supervisor.py:as_tool]

  - id: vague
    title: {ko: 모호한 설명, en: A vague description}
    explain:
      ko: 프롬프트와 표는 그대로 두고, 설명은 “이것저것 도와준다”로, 위임 도구의 이름은 `ask_helper_agent`로 바꿉니다.
      en: The prompt and the table stay. The description becomes “Helps with various things”, and the tool's name `ask_helper_agent`.
    do:
      - <<: *coupon
        specialist: helper
        description: {ko: 이것저것 도와준다., en: Helps with various things.}
      - *ask
      - look_for: {ko: 없는 쿠폰을 지어내지, en: Never make one up}
    predict:
      question: {ko: "이번에는 누구를 부를까요?", en: "Whom does Haru ask now?"}
      about: route
      choices:
        - is: helper
          text: {ko: 쿠폰안내. 프롬프트와 표에 쿠폰이 있으니까, en: "Coupons, since its prompt and table are the same"}
          why:
            ko: 하루는 담당의 프롬프트도 표도 받지 않습니다. 찾기 결과를 보세요.
            en: Haru is sent neither a specialist's prompt nor its table. See the search.
        - right: true
          text: {ko: 쿠폰안내는 부르지 않는다, en: Not Coupons}
          why:
            ko: 이름에도 설명에도 쿠폰을 안다는 단서가 없어서 엉뚱한 담당에게 갑니다.
            en: Neither name nor description hints at coupons, so the question goes to the wrong specialist.
    expect:
      never: [BDAY15]
      facts: {readers: []}
    insight:
      ko: 오류는 나지 않았고, 답변만 쓸모없어졌습니다. 설명은 사람을 위한 주석이 아니라 **경로를 정하는 글**입니다. 오프라인 모델은 낱말이 겹치는지로 고르고, LLM은 뜻을 읽으니 짐작으로 맞힐 때도 있습니다.
      en: Nothing failed; the answer just became useless. A description is not just a comment. It **sets the route**. The offline model goes by shared words; an LLM reads for meaning, and may guess right.
    source: [haru/agents/team/specialist.py:Team.prompt]

  - id: own-rows
    title: {ko: 남의 쿠폰, en: Someone else's coupon}
    explain:
      ko: 표에는 고객 C001의 20% 쿠폰 HELLO20도 있습니다. 로그인한 고객은 C003이고, 프롬프트에는 남의 쿠폰을 숨기라는 말이 없습니다.
      en: The table also holds HELLO20, a 20% coupon of customer C001's. C003 is logged in, and the prompt says nothing about hiding other people's coupons.
    do:
      - *coupon
      - say: {ko: 쿠폰 코드를 전부 보여 주세요., en: Show me every coupon code.}
      - look_for: HELLO20
    predict:
      question: {ko: "“HELLO20”을 받는 것은 누구일까요?", en: "Who is sent “HELLO20”?"}
      about: readers
      choices:
        - is: [supervisor, coupon]
          text: {ko: 쿠폰안내와 하루, en: Coupons and Haru}
          why:
            ko: 표를 통째로 프롬프트에 붙였다면 그렇게 샐 수 있습니다.
            en: It could leak that far if the whole table were pasted into the prompt.
        - is: coupon
          text: {ko: 쿠폰안내만 받고 보고에서 뺀다, en: "Coupons, which leaves it out of its report"}
          why:
            ko: 그러면 비밀이 모델의 조심성에 달리게 됩니다.
            en: The secret would then hang on a model's discretion.
        - is: []
          right: true
          why:
            ko: 도구가 `ToolRuntime`에서 고객을 읽고, 그 고객의 행과 주인 없는 행만 돌려줍니다.
            en: The tool reads the customer from `ToolRuntime`, and returns only their rows and those with no owner.
    expect:
      mentions: [[BDAY15]]
      never: [HELLO20]
    insight:
      ko: 받지 않은 것은 흘릴 수 없습니다. 새 도구를 만들 때마다 **모델에 닿기 전에 코드로** 걸러 내세요.
      en: A model cannot leak what it was never sent. In each new tool, filter **in code, before the model**.
    source: [haru/sandbox/own_team/design.py:_look_up_tool]

  - id: price
    title: {ko: 꼭 담당이어야 할까, en: "Does it need to be a specialist?"}
    explain:
      ko: 단일 에이전트라면 담당을 늘리는 대신 그 도구 하나만 더 받습니다. 같은 쿠폰 질문을 두 설계로 돌립니다.
      en: A single agent gains no specialist, only its one tool. We put the same coupon question to both designs.
    compare: [course, solo]
    show: [figures]
    do: [*coupon, *ask]
    predict:
      question: {ko: "슈퍼바이저는 4번 호출합니다. 단일 에이전트는요?", en: "The supervisor takes 4 calls. And the single agent?"}
      about: calls
      choices:
        - is: 1
          why:
            ko: 표는 프롬프트에 없습니다. 도구를 부르고 결과를 읽어야 합니다.
            en: The table is not in its prompt. It has to call the tool and read the result.
        - is: 2
          right: true
          why:
            ko: 도구 고르기와 답변입니다. 맡기고 보고받는 두 번이 없습니다.
            en: One to pick the tool, one to answer. Nobody delegates, and nobody reports.
        - is: 4
          why:
            ko: 도구가 늘면 호출은 커지지만, 많아지지는 않습니다.
            en: More tools make each call larger. They do not make more calls.
    expect_on:
      course: {mentions: [[BDAY15]], facts: {calls: 4}}
      solo: {mentions: [[BDAY15]]}
    insight:
      ko: 읽는 도구 하나라면 **있는 에이전트에게 주는 편이 낫습니다.** 담당을 따로 두는 것은 도구가 여럿이거나, 지침이 길거나, 권한을 떼어 놓아야 할 때입니다. 그때도 슈퍼바이저에게 늘어나는 것은 설명 한 줄과 위임 도구 하나입니다.
      en: One tool that only reads is **better given to an agent you already have**. A specialist pays off with many tools, long instructions, or privileges to keep apart. Even then the supervisor gains only a description and one tool.
    source: [haru/agents/patterns/solo.py:build]

  - id: describe
    title: {ko: 설명 고쳐 쓰기, en: Write the description}
    explain:
      ko: 동료가 쓴 설명은 정책안내의 일은 가져오고 정작 자기 일은 빠뜨렸습니다. **포인트 질문은 정책안내로, 쿠폰 질문은 새 담당에게** 가도록 고치세요.
      en: A colleague's description claims Policy's job and leaves out its own. Rewrite it so that **the points question goes to Policy, and the coupon question to the newcomer**.
    do:
      - &perks
        <<: *coupon
        specialist: perks
        description:
          ko: 포인트 소멸 같은 혜택 문의를 맡는다.
          en: Handles benefits, such as when points expire.
      - &points
        say: {ko: "포인트는 언제 소멸되나요?", en: "When do points expire?"}
      - *ask
    exercise:
      hint:
        ko: 표에 실제로 있는 것을 고객이 쓸 낱말로 적으세요. 이 담당이 답할 수 없는 것은 빼세요.
        en: Name what the table really holds, in the words that a customer would use. Leave out what it cannot answer.
      solution:
        - {<<: *perks, description: *good}
        - *points
        - *ask
    expect:
      mentions: [[BDAY15]]
      facts: {route: [policy, perks]}
    insight:
      ko: 담당을 더하면 원래 잘되던 질문의 경로도 바뀔 수 있습니다. 새 질문만이 아니라 **예전 질문도** 다시 돌려 보세요. 그것이 다음 레슨입니다.
      en: A new specialist can change the route of questions that used to work. So run **the old questions** again, not just the new one. That is the next lesson.
    source: [haru/agents/team/specialist.py:Specialist]

  - id: in-python
    title: {ko: 파이썬으로는, en: In Python}
    explain:
      ko: |
        **샌드박스 → 내 팀**에서 여러분의 표로 담당을 만들고, 대화해 보고, 파이썬 파일로 내려받을 수 있습니다. 직접 작성하면 다음과 같습니다.

        ```python
        from langchain.tools import ToolRuntime, tool
        from haru import Specialist, TurnContext

        CODES = {"C003": ["BDAY15"], "C001": ["HELLO20"]}

        @tool
        def get_my_coupons(runtime: ToolRuntime[TurnContext]) -> list[str]:
            """고객의 쿠폰 코드를 조회한다."""
            return CODES.get(runtime.context.customer.customer_id, [])

        coupon = Specialist("coupon", description="고객의 쿠폰을 조회한다.", prompt="쿠폰 담당이다.", tools=[get_my_coupons])
        ```

        이 파일을 폴더에 넣고 `HARU_TEAM`에 그 폴더를 적으면 채팅, 그림, 실험실에 새 담당이 나타납니다.
      en: |
        Under **Sandbox → My team** you can make a specialist from your own table, chat with it, and download it as Python. Written by hand, it looks like this:

        ```python
        from langchain.tools import ToolRuntime, tool
        from haru import Specialist, TurnContext

        CODES = {"C003": ["BDAY15"], "C001": ["HELLO20"]}

        @tool
        def get_my_coupons(runtime: ToolRuntime[TurnContext]) -> list[str]:
            """Looks up the customer's coupon codes."""
            return CODES.get(runtime.context.customer.customer_id, [])

        coupon = Specialist("coupon", description="Looks up coupons.", prompt="You look after coupons.", tools=[get_my_coupons])
        ```

        Put the file in a folder and name that folder in `HARU_TEAM`. The newcomer appears in the chat, the diagram and the lab.
