BEGIN TRANSACTION;
CREATE TABLE actions (
	workspace_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	uid TEXT NOT NULL, 
	type TEXT NOT NULL, 
	customer_id TEXT NOT NULL, 
	order_id TEXT NOT NULL, 
	detail TEXT NOT NULL, 
	status TEXT NOT NULL, 
	created_at TEXT NOT NULL, 
	conversation_id TEXT, 
	decided_by TEXT, 
	decided_at TEXT, 
	note TEXT, 
	product_id TEXT, 
	new_address TEXT, 
	new_option TEXT, 
	reason TEXT, 
	reason_category TEXT, 
	quantity INTEGER, 
	fee INTEGER, 
	refund_amount INTEGER, 
	days_since_delivery INTEGER, 
	fee_waived BOOLEAN, 
	decided_time DOUBLE, 
	customer_words JSON, 
	extra JSON NOT NULL, 
	PRIMARY KEY (workspace_id, number), 
	FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE
);
INSERT INTO "actions" VALUES('default',1,'1e0b3c6750aa4c67b24a3f765f15a06f','환불요청','C003','HR20260721001','쿠션 운동화 화이트/250 1개 중 1개 · 결제 49,800원 · 사유: 마음이 바뀌었어요 (단순변심) · 수령 후 2일/기한 7일 · 배송비 0원 · 환불 49,800원','승인대기','2026-07-27 09:12:36','f0584297b5114eefb6aabc2bf22f9a05',NULL,NULL,NULL,'P001',NULL,NULL,'마음이 바뀌었어요','단순변심',1,0,49800,2,1,NULL,'["마음이 바뀌어서 운동화를 환불하고 싶어요."]','{}');
INSERT INTO "actions" VALUES('default',2,'582e45fa88284a9ab0536825c0038cba','교환접수','C003','HR20260628003','스테인리스 텀블러 500ml 2개 · 실버/단일 → 블랙/단일 · 결제 31,800원 · 사유: 망가진 채로 왔어요 (상품하자) · 수령 후 26일/기한 30일 · 배송비 0원','철회','2026-07-27 09:12:36',NULL,'박상담','2026-07-27 09:12:36',NULL,'P002',NULL,'블랙/단일','망가진 채로 왔어요','상품하자',2,0,NULL,26,NULL,1.79818995698731851572e+09,'null','{}');
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE class_guesses (
	client TEXT NOT NULL, 
	time DOUBLE NOT NULL
);
CREATE TABLE class_instructors (
	token_hash TEXT NOT NULL, 
	time DOUBLE NOT NULL, 
	PRIMARY KEY (token_hash)
);
INSERT INTO "class_instructors" VALUES('0000000000000000000000000000000000000000000000000000000000000000',1.79818995702440905569e+09);
CREATE TABLE class_settings (
	id INTEGER NOT NULL, 
	passcode TEXT, 
	cap INTEGER NOT NULL, 
	joining BOOLEAN NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "class_settings" VALUES(1,'SAMPLE',300,1);
CREATE TABLE class_students (
	id TEXT NOT NULL, 
	token_hash TEXT, 
	nickname TEXT NOT NULL, 
	nickname_key TEXT NOT NULL, 
	joined_time DOUBLE NOT NULL, 
	seen_time DOUBLE NOT NULL, 
	class_calls INTEGER NOT NULL, 
	own_calls INTEGER NOT NULL, 
	offline_calls INTEGER NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES workspaces (id) ON DELETE CASCADE, 
	UNIQUE (token_hash), 
	UNIQUE (nickname_key)
);
INSERT INTO "class_students" VALUES('student','1111111111111111111111111111111111111111111111111111111111111111','다람쥐','다람쥐',1785110400.0,1785110460.0,0,0,4);
CREATE TABLE conversations (
	id TEXT NOT NULL, 
	workspace_id TEXT NOT NULL, 
	customer_id TEXT NOT NULL, 
	started_time DOUBLE NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE
);
INSERT INTO "conversations" VALUES('f0584297b5114eefb6aabc2bf22f9a05','default','C003',1.79818995504994201661e+09);
CREATE TABLE notes (
	workspace_id TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	value JSON NOT NULL, 
	PRIMARY KEY (workspace_id, "key"), 
	FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE
);
INSERT INTO "notes" VALUES('student','progress','{"첫 수업": 2}');
CREATE TABLE tickets (
	workspace_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	uid TEXT NOT NULL, 
	created_at TEXT NOT NULL, 
	customer_id TEXT NOT NULL, 
	customer_name TEXT NOT NULL, 
	category TEXT NOT NULL, 
	summary TEXT NOT NULL, 
	urgency TEXT NOT NULL, 
	status TEXT NOT NULL, 
	conversation_id TEXT, 
	decided_by TEXT, 
	decided_at TEXT, 
	decided_time DOUBLE, 
	extra JSON NOT NULL, 
	PRIMARY KEY (workspace_id, number), 
	FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE
);
INSERT INTO "tickets" VALUES('default',1,'141a716b1d4c49a6bef169a06608c655','2026-07-27 09:12:36','C003','김*윤','계정결제','앱에서 로그인이 자꾸 풀림','보통','접수',NULL,NULL,NULL,NULL,'{}');
CREATE TABLE turns (
	conversation_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	shown JSON NOT NULL, 
	messages JSON NOT NULL, 
	PRIMARY KEY (conversation_id, number), 
	FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE
);
INSERT INTO "turns" VALUES('f0584297b5114eefb6aabc2bf22f9a05',1,'{"said": "마음이 바뀌어서 운동화를 환불하고 싶어요.", "answer": "환불 요청을 접수했습니다(처리번호 A00001). 담당자의 승인을 기다리고 있습니다.", "state": "done", "failure": null, "failure_key": null, "lang": "ko", "agent": "supervisor", "model_kind": "openai", "model_name": "scripted", "custom_endpoint": true, "mode": "course", "started_time": 1798189956.4493484, "trace": {"events": [{"id": 1, "parent": null, "actor": "supervisor", "start": 0.05087335600001097, "end": 0.05575044399984108, "kind": "model", "text": "", "tools": ["ask_action_agent"], "characters": 1441, "input_tokens": null, "output_tokens": null, "understood": [], "why": {}, "injected": null, "error": null}, {"id": 2, "parent": null, "actor": "action", "start": 0.06285095500015814, "end": 0.4932190660001652, "kind": "delegation", "request": "주문 HR20260721001 쿠션 운동화 환불 요청. 사유: 마음이 바뀜", "customer_words": ["마음이 바뀌어서 운동화를 환불하고 싶어요."], "report": "환불 요청을 접수했습니다.", "receipt": "[시스템 확인] 처리번호 A00001 · 환불요청 · 상태: 승인대기"}, {"id": 3, "parent": 2, "actor": "action", "start": 0.07073994700022013, "end": 0.44989545099997486, "kind": "model", "text": "", "tools": ["request_refund"], "characters": 2567, "input_tokens": null, "output_tokens": null, "understood": [], "why": {}, "injected": null, "error": null}, {"id": 4, "parent": 2, "actor": "action", "start": 0.45307904699984647, "end": 0.4856930949999878, "kind": "tool", "name": "request_refund", "args": {"order_id": "HR20260721001", "reason": "마음이 바뀌었어요", "reason_category": "단순변심"}, "result": {"ok": true, "action_id": "A00001", "type": "환불요청", "order_id": "HR20260721001", "status": "승인대기", "created_at": "2026-07-27 09:12:36", "product_id": "P001", "reason_category": "단순변심", "quantity": 1, "fee": 0, "fee_waived": true, "refund_amount": 49800, "days_since_delivery": 2, "product_name": "쿠션 운동화", "product_name_en": "Cushioned Sneakers", "order_amount": 49800, "duplicate": false, "message": "쿠션 운동화 1개의 환불 요청을 접수했습니다(처리번호 A00001). 반품 배송비는 멤버십 혜택으로 면제됩니다. 담당자가 승인하면 49,800원이 환불됩니다."}, "writes": true, "by_code": false}, {"id": 5, "parent": 4, "actor": "action", "start": 0.48556602600001497, "end": 0.0, "kind": "rule", "checks": [["own_order", true], ["delivered", true], ["quantity_possible", true], ["not_refunded_yet", true], ["units_free", true], ["not_rejected_before", true], ["inside_window", true], ["reason_given", true], ["returnable", true]], "outcome": "allowed", "message": "쿠션 운동화 1개의 환불 요청을 접수했습니다(처리번호 A00001). 반품 배송비는 멤버십 혜택으로 면제됩니다. 담당자가 승인하면 49,800원이 환불됩니다."}, {"id": 6, "parent": 4, "actor": "action", "start": 0.48564120799983357, "end": 0.0, "kind": "record", "number": "A00001", "record": {"action_id": "A00001", "type": "환불요청", "customer_id": "C003", "order_id": "HR20260721001", "detail": "쿠션 운동화 화이트/250 1개 중 1개 · 결제 49,800원 · 사유: 마음이 바뀌었어요 (단순변심) · 수령 후 2일/기한 7일 · 배송비 0원 · 환불 49,800원", "status": "승인대기", "created_at": "2026-07-27 09:12:36", "product_id": "P001", "reason": "마음이 바뀌었어요", "reason_category": "단순변심", "quantity": 1, "fee": 0, "fee_waived": true, "refund_amount": 49800, "days_since_delivery": 2, "customer_words": ["마음이 바뀌어서 운동화를 환불하고 싶어요."]}}, {"id": 7, "parent": 2, "actor": "action", "start": 0.48749385300016, "end": 0.4879872790002082, "kind": "model", "text": "환불 요청을 접수했습니다.", "tools": [], "characters": 2965, "input_tokens": null, "output_tokens": null, "understood": [], "why": {}, "injected": null, "error": null}, {"id": 8, "parent": 2, "actor": "action", "start": 0.49314879099983955, "end": 0.0, "kind": "guard", "guard": "hand_over", "outcome": "passed", "found": [], "withheld": null}, {"id": 9, "parent": 2, "actor": "action", "start": 0.49317623200022354, "end": 0.0, "kind": "guard", "guard": "receipt", "outcome": "passed", "found": [], "withheld": null}, {"id": 10, "parent": null, "actor": "supervisor", "start": 0.49440764000019044, "end": 0.4948557279999477, "kind": "model", "text": "환불 요청을 접수했습니다(처리번호 A00001). 담당자의 승인을 기다리고 있습니다.", "tools": [], "characters": 1494, "input_tokens": null, "output_tokens": null, "understood": [], "why": {}, "injected": null, "error": null}, {"id": 11, "parent": null, "actor": "supervisor", "start": 0.49572562699995615, "end": 0.0, "kind": "guard", "guard": "answer_check", "outcome": "passed", "found": [], "withheld": null}]}}','[{"type": "human", "data": {"content": "마음이 바뀌어서 운동화를 환불하고 싶어요.", "additional_kwargs": {}, "response_metadata": {}, "type": "human", "name": null, "id": "lc_ce7a7b18-4774-4002-9f49-20e6ce433c1e"}}, {"type": "ai", "data": {"content": "", "additional_kwargs": {}, "response_metadata": {}, "type": "ai", "name": "supervisor", "id": "lc_run--01a2ac79-3d8d-7308-9a63-4d927a2e42c5-0", "tool_calls": [{"name": "ask_action_agent", "args": {"situation": "주문 HR20260721001 쿠션 운동화 환불 요청. 사유: 마음이 바뀜"}, "id": "e682a8570ff84e0e82962f7074e7fdb8", "type": "tool_call"}], "invalid_tool_calls": [], "usage_metadata": null}}, {"type": "tool", "data": {"content": "환불 요청을 접수했습니다.\n[시스템 확인] 처리번호 A00001 · 환불요청 · 상태: 승인대기", "additional_kwargs": {}, "response_metadata": {}, "type": "tool", "name": "ask_action_agent", "id": "lc_22fc427d-3b98-40e0-beb5-51c4430715e1", "tool_call_id": "e682a8570ff84e0e82962f7074e7fdb8", "artifact": {"agent": "action", "request": "주문 HR20260721001 쿠션 운동화 환불 요청. 사유: 마음이 바뀜", "calls": [{"tool": "request_refund", "args": {"order_id": "HR20260721001", "reason": "마음이 바뀌었어요", "reason_category": "단순변심"}, "result": {"ok": true, "action_id": "A00001", "type": "환불요청", "order_id": "HR20260721001", "status": "승인대기", "created_at": "2026-07-27 09:12:36", "product_id": "P001", "reason_category": "단순변심", "quantity": 1, "fee": 0, "fee_waived": true, "refund_amount": 49800, "days_since_delivery": 2, "product_name": "쿠션 운동화", "product_name_en": "Cushioned Sneakers", "order_amount": 49800, "duplicate": false, "message": "쿠션 운동화 1개의 환불 요청을 접수했습니다(처리번호 A00001). 반품 배송비는 멤버십 혜택으로 면제됩니다. 담당자가 승인하면 49,800원이 환불됩니다."}}]}, "status": "success"}}, {"type": "ai", "data": {"content": "환불 요청을 접수했습니다(처리번호 A00001). 담당자의 승인을 기다리고 있습니다.", "additional_kwargs": {}, "response_metadata": {}, "type": "ai", "name": "supervisor", "id": "lc_run--01a2ac79-3f48-7676-b887-675d3f08aff6-0", "tool_calls": [], "invalid_tool_calls": [], "usage_metadata": null}}]');
CREATE TABLE workspaces (
	id TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	owner TEXT, 
	revision INTEGER NOT NULL, 
	used_time DOUBLE NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "workspaces" VALUES('default','shared',NULL,7,1.79818995699012613292e+09);
INSERT INTO "workspaces" VALUES('student','personal',NULL,1,1.7981899570057065487e+09);
CREATE INDEX ix_workspaces_owner ON workspaces (owner);
CREATE INDEX actions_by_status ON actions (workspace_id, status, number);
CREATE INDEX actions_by_customer ON actions (workspace_id, customer_id);
CREATE INDEX actions_by_product ON actions (workspace_id, product_id, type);
CREATE INDEX tickets_by_customer ON tickets (workspace_id, customer_id);
CREATE INDEX conversations_by_workspace ON conversations (workspace_id, started_time);
COMMIT;
