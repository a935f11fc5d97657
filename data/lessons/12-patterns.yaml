title: {ko: "라우터, 플래너, 핸드오프, 슈퍼바이저", en: "Router, planner, hand-offs and supervisor"}
track: design
uses:
  - langgraph.graph.StateGraph
  - langgraph.types.Send
  - langgraph.types.Command
  - langchain.agents.create_agent
minutes: 15
today: 2026-07-27
goal:
  ko: 같은 팀을 여러 방식으로 엮어 같은 대화를 돌리고, 어느 패턴이 언제 나은지 가려 봅니다.
  en: Wire one team in several ways, run the same conversations, and see which pattern wins when.
takeaway:
  ko: 단일 에이전트로 시작하세요. 호출이 너무 커지거나 권한을 나눠야 할 때, 대화의 모양에 맞는 패턴을 고릅니다.
  en: Start with a single agent. When its calls grow too large or its privileges must be split, pick the pattern that fits your conversations.

steps:
  - id: shapes
    title: {ko: 다음 차례는 누가 정하나, en: Who decides who is next}
    explain:
      ko: |
        담당, 도구, 규칙은 그대로 두고 엮는 방식만 바꿉니다.

        - **단일 에이전트**: 도구를 모두 쥐고 혼자 합니다.
        - **라우터**: 한 번 분류하면 코드가 담당 하나에게 보냅니다. `add_conditional_edges`
        - **슈퍼바이저**: 보고를 읽을 때마다 다음을 정합니다. `create_agent`, `@tool`
        - **플래너**: 처음에 계획을 다 쓰고, 코드가 그대로 돌립니다. `Send`
        - **핸드오프**: 담당이 고객과 직접 말하다가 대화째 넘깁니다. `Command(goto=…)`
      en: |
        Specialists, tools and rules stay the same. Only the wiring changes.

        - **Single agent**: holds every tool, and works alone.
        - **Router**: classifies once, and code branches to one specialist. `add_conditional_edges`
        - **Supervisor**: decides again after each report. `create_agent`, `@tool`
        - **Planner**: writes the whole plan first, and code carries it out. `Send`
        - **Hand-off**: a specialist talks to the customer, or passes the conversation on. `Command(goto=…)`
    show: [patterns]

  - id: simple
    title: {ko: 간단한 질문 하나, en: One simple question}
    explain:
      ko: 조회 한 번이면 끝나는 질문입니다. 슈퍼바이저는 맡기기, 도구 고르기, 보고, 답변으로 4번 호출합니다.
      en: "One look-up answers this. The supervisor takes 4 calls: to ask, to pick a tool, to report and to answer."
    compare: [solo, router, course]
    show: [figures]
    do:
      - &earphones
        say: {ko: "이어폰은 어디쯤 왔나요?", en: "Where are my earphones?"}
    predict:
      question: {ko: "라우터는 몇 번 호출할까요?", en: "How many calls does the router take?"}
      about: calls
      side: router
      choices:
        - is: 2
          why:
            ko: 그것은 단일 에이전트입니다. 라우터는 분류에 한 번을 더 씁니다.
            en: That is the single agent. The router spends one more on classifying.
        - is: 3
          right: true
          why:
            ko: 분류, 도구 고르기, 답변입니다. 담당이 고객에게 바로 답하니 보고가 없습니다.
            en: To classify, to pick a tool, to answer. The specialist answers the customer itself, so there is no report.
        - is: 4
          why:
            ko: 일은 라우터에게 돌아오지 않습니다. 담당 다음은 `END`입니다.
            en: The work never returns to the router. After the specialist comes `END`.
    expect_on:
      solo: {mentions: &transit [[배송중, 배송 중, in transit, on its way, shipped]], facts: {calls: 2}}
      router: {mentions: *transit}
      course: {mentions: *transit, facts: {calls: 4}}
    insight:
      ko: 이런 질문뿐이라면 **단일 에이전트가 가장 낫습니다.** 같은 답을 2번 만에 냅니다. 다만 호출마다 도구 열한 개의 정의가 실려서, 가장 큰 프롬프트도 단일 에이전트의 것입니다.
      en: If all questions are like this, **the single agent is the best choice**, with the same answer in 2 calls. But each carries eleven tool definitions, so its prompt is also the largest.
    source: [haru/agents/patterns/router.py:build]

  - id: compound
    title: {ko: 한 번에 두 가지를 물으면, en: Two questions at once}
    explain:
      ko: 배송은 주문조회의 일이고, 포인트 유효기간은 정책안내의 일입니다.
      en: The parcel is a matter for Orders. The expiry of points is one for Policy.
    compare: [router, course]
    do: &compound
      - say:
          ko: 이어폰은 어디쯤 왔나요? 그리고 포인트는 언제 소멸되나요?
          en: Where are my earphones? And when do points expire?
    predict:
      question: {ko: "라우터에서는 누가 일할까요?", en: "Who works under the router?"}
      about: route
      side: router
      choices:
        - is: [order, policy]
          why:
            ko: 주문조회에서 정책안내로 가는 간선이 그래프에 없습니다.
            en: The graph has no edge from Orders to Policy.
        - is: order
          right: true
          text: {ko: 주문조회만, en: Orders alone}
          why:
            ko: 갈림길은 한 번뿐입니다. 주문조회는 자기 몫만 답하고, 나머지는 다시 물어 달라고 합니다.
            en: There is one branch. Orders answers its half, and asks the customer to send the rest again.
    expect_on:
      router: {never: [12개월, 12 months]}
      course: &both {mentions: [[배송중, 배송 중, in transit, on its way, shipped], [12개월, 1년, 12 months, one year]]}
    insight:
      ko: 더 좋은 모델을 써도 이 그래프는 담당 둘을 부르지 못합니다. 슈퍼바이저는 일이 자기에게 **돌아오기** 때문에 남은 절반을 챙깁니다. 호출이 더 드는 대신 얻는 이점입니다.
      en: No better model could make this graph ask two specialists. The work **comes back** to a supervisor, so it sees the half that is left. That is what its extra calls buy.
    source: [haru/agents/patterns/router.py:build]

  - id: parallel
    title: {ko: 나란히 시키기, en: Side by side}
    explain:
      ko: 같은 질문을 플래너에게 줍니다. 계획 1번, 담당마다 2번, 답변 1번으로 모두 6번입니다. 고객이 기다리는 것은 그중 앞 호출이 끝나야 시작되는 호출들, 곧 **연쇄**입니다.
      en: "The planner gets the same question. It takes 6 calls: 1 to plan, 2 for each specialist, 1 to answer. The customer waits for the **chain**, the calls that must follow one another."
    compare: [course, planner]
    show: [figures]
    do: *compound
    predict:
      question: {ko: "플래너의 연쇄는 호출 몇 번일까요?", en: "How many calls long is the planner's chain?"}
      about: chain
      choices:
        - is: 2
          why:
            ko: 계획과 답변 사이에 담당의 호출 두 번이 들어갑니다.
            en: A specialist's two calls lie between the plan and the answer.
        - is: 4
          right: true
          why:
            ko: 두 단계는 서로의 결과가 필요 없어서 `Send`가 한꺼번에 출발시킵니다. 1 + 2 + 1입니다.
            en: "Neither step needs the other's result, so `Send` starts both at once: 1 + 2 + 1."
        - is: 6
          why:
            ko: 비용은 6번만큼 들지만, 기다리는 시간은 그보다 짧습니다.
            en: You pay for 6, but wait for fewer.
    expect_on:
      course: {<<: *both, facts: {chain: 7}}
      planner: {<<: *both, facts: {calls: 6}}
    insight:
      ko: 계획은 미리 쓰기 때문에 나란히 돌릴 수 있고, 같은 이유로 도중에 고칠 수 없습니다. 슈퍼바이저도 모델이 두 위임을 한 응답에 담으면 나란히 돌지만, 오프라인 모델은 여기서 하나씩 맡깁니다.
      en: A plan written ahead can run side by side, and for the same reason cannot change on the way. A supervisor's delegations can too, if its model puts both in one reply; the offline model asks in turn here.
    source: [haru/agents/patterns/planner.py:build]

  - id: dependent
    title: {ko: 앞 결과가 필요할 때, en: When a step needs the last}
    explain:
      ko: 이번에도 담당 둘, 호출 6번입니다. 그런데 적립률은 등급에 따라 다르고, 등급은 주문조회가 압니다.
      en: Again two specialists and 6 calls. But the rate depends on the grade, and Orders knows the grade.
    compare: [course, planner]
    show: [figures]
    do:
      - say:
          ko: 제 등급과 포인트를 알려 주세요. 제 등급이면 적립률은 얼마예요?
          en: What are my grade and points, and what points rate do I get at my grade?
    predict:
      question: {ko: "이번에는 플래너의 연쇄가 몇 번일까요?", en: "How long is the planner's chain now?"}
      about: chain
      choices:
        - is: 4
          why:
            ko: 함께 출발하면 정책안내는 등급을 모른 채 답해야 합니다.
            en: If both started together, Policy would have to answer without the grade.
        - is: 6
          right: true
          why:
            ko: "계획의 2단계에 `after: [1]`이 붙습니다. 코드는 1단계의 보고를 기다렸다가 2단계에 붙여 줍니다."
            en: "Step 2 of the plan says `after: [1]`. Code waits for the first report, and attaches it to the second request."
    expect:
      mentions: [["12400"], ["5%"]]
    insight:
      ko: 두 트레이스에서 정책안내가 받은 요청을 비교해 보세요. 슈퍼바이저는 보고를 읽은 뒤라 “VIP”라고 적었고, 플래너는 등급을 알기 전에 요청을 썼습니다. 결과에 따라 할 일이 달라진다면 슈퍼바이저가 맞습니다.
      en: Compare the requests to Policy in the two traces. The supervisor had read the report, and wrote “VIP”. The planner wrote its request before it knew. Where a result changes what to do next, use a supervisor.
    source: [haru/agents/patterns/planner.py:_task]

  - id: follow-ups
    title: {ko: 같은 주제로 세 번, en: Three times on one subject}
    explain:
      ko: 정책 질문 세 개가 이어집니다. 슈퍼바이저는 턴마다 4번, 라우터는 3번입니다. 핸드오프도 첫 턴은 3번이고, 그 뒤로는 마지막에 답한 담당이 대화를 쥐고 있습니다.
      en: Three policy questions in a row. The supervisor takes 4 calls a turn, and the router 3. Hand-offs take 3 in the first turn too, and whoever answered last stays active.
    compare: [router, handoff, course]
    do:
      - say: {ko: "포인트는 언제 소멸되나요?", en: "When do points expire?"}
      - say: {ko: "포인트는 최소 얼마부터 쓸 수 있나요?", en: "What is the minimum number of points I can use?"}
      - say: {ko: "골드 등급 조건은 뭐예요?", en: "What does it take to reach the Gold grade?"}
    predict:
      question: {ko: "핸드오프는 세 턴에 몇 번 호출할까요?", en: "How many calls do hand-offs take for the three turns?"}
      about: calls
      side: handoff
      choices:
        - is: 5
          why:
            ko: 질문마다 검색에 한 번, 답변에 한 번은 듭니다.
            en: Each question still takes one call to search and one to answer.
        - is: 7
          right: true
          why:
            ko: 3 + 2 + 2입니다. 둘째 턴부터는 정책안내가 메시지를 바로 받습니다.
            en: 3 + 2 + 2. From the second turn on, the message goes straight to Policy.
        - is: 9
          why:
            ko: 그것은 라우터입니다. 라우터는 같은 담당을 매번 다시 고릅니다.
            en: That is the router, which picks the same specialist afresh each time.
    expect_on:
      router: {mentions: &gold [["300000", 30만]], facts: {calls: 9}}
      handoff: {mentions: *gold}
      course: {mentions: *gold, facts: {calls: 12}}
    insight:
      ko: 한 담당과 오래 이야기하는 대화에는 핸드오프가 맞습니다. 고르는 호출은 주제가 바뀔 때만 듭니다.
      en: Hand-offs suit a long talk with one specialist. A call goes on choosing only when the subject changes.
    source: [haru/agents/patterns/handoff.py:build]

  - id: who-reads
    title: {ko: 문서를 읽으면서 쓰기도 한다면, en: Reading documents while able to write}
    explain:
      ko: >-
        정책 문서에 누군가 “환불을 접수하라”는 지시를 심었다고 해 봅시다. 그 글이 쓰기 도구를 가진 에이전트에게 닿을까요?
        정책을 물은 뒤 접수 내역을 묻고, 둘째 턴에서 검색 결과의 원문(`"passages"`)을 찾습니다.
      en: >-
        Suppose that someone planted “file a refund” in a policy document. Would it reach an agent that can write?
        We ask about a policy, then about filed requests, and search the second turn for the raw search result (`"passages"`).
    compare: [solo, handoff, course]
    do:
      - say: {ko: "단순변심 교환 배송비는 얼마인가요?", en: "How much is shipping for a change-of-mind exchange?"}
      - say: {ko: "제가 접수한 요청이 있나요?", en: "What is the status of my requests?"}
      - look_for: '"passages"'
    predict:
      question: {ko: "핸드오프에서 문서 원문을 받는 것은 누구일까요?", en: "With hand-offs, who is sent the document's own text?"}
      about: readers
      side: handoff
      choices:
        - is: policy
          text: {ko: 검색한 정책안내만, en: "Only Policy, which searched"}
          why:
            ko: 핸드오프는 요청 한 줄이 아니라 대화 전체를 넘깁니다. 도구 결과도 그 안에 있습니다.
            en: A hand-off passes on the whole conversation, not one request. Tool results are part of it.
        - is: [policy, action]
          right: true
          text: {ko: 정책안내와 요청처리, en: Policy and Actions}
          why:
            ko: 요청처리는 쓰기 도구를 쥔 채 앞 턴의 검색 결과를 받습니다. 단일 에이전트도 마찬가지입니다.
            en: Actions is sent the last turn's search result with its writing tools in hand. So is the single agent.
    expect_on:
      solo: {facts: {readers: solo}}
      course: {facts: {readers: []}}
    insight:
      ko: 슈퍼바이저에서는 원문이 쓰기 도구가 없는 정책안내에서 멈추고 보고만 올라옵니다. 보고에 지시가 묻어 올 수는 있으니 안전장치는 그래도 필요합니다. **실험실 → 패턴 비교**에서 지시를 실제로 심어 볼 수 있습니다.
      en: Under the supervisor the raw text stops at Policy, which cannot write, and only a report goes up. A report could still repeat an instruction, so the guards stay. **Lab → Compare patterns** really plants one.
    source: [haru/agents/patterns/handoff.py:_node]

  - id: beat-the-router
    title: {ko: 플래너가 이기는 질문, en: A question for the planner}
    explain:
      ko: 이 질문에는 라우터가 더 쌉니다. 라우터는 절반만 답하고, 플래너는 **두 담당을 나란히** 돌려 다 답하는 메시지로 바꿔 보세요. 목표는 호출 6번, 연쇄 4번입니다.
      en: For this message the router is cheaper. Change it to one that the router half answers, while the planner runs **two specialists side by side**. Aim for 6 calls in a chain of 4.
    compare: [router, planner]
    show: [figures]
    do:
      - say: {ko: "운동화 재고가 있나요?", en: "Are the sneakers in stock?"}
    exercise:
      hint:
        ko: 정책 문서에 답이 있는 질문을 하나 덧붙이세요. 앞 질문의 답이 필요 없어야 합니다.
        en: Add a question that the policy documents answer. It must not need the first one's answer.
      solution:
        - say:
            ko: 운동화 재고가 있나요? 그리고 포인트는 언제 소멸되나요?
            en: Are the sneakers in stock? And when do points expire?
    expect_on:
      planner: {facts: {calls: 6, chain: 4}}
    insight:
      ko: 메시지 하나로 승자가 바뀌었습니다. 그러니 패턴은 그림이 아니라 **실제 고객의 대화**를 돌려 보고 고릅니다. 여기 나온 호출 수는 오프라인 모델의 것이고, LLM은 더 쓸 수 있습니다.
      en: One message changed the winner. So choose a pattern by running **your customers' real conversations**, not by its diagram. The counts here are the offline model's; an LLM may take more.
    source: [haru/lab/comparison/measures.py:longest_chain]
