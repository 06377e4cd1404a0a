package heading

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"
)

var kinds = []string{
	"goal", "state", "next", "rails", "permissions", "decisions",
	"dead-ends", "facts", "files", "commands", "questions", "other",
}

// names holds one title for each of kinds, in that order.
//
//nolint:misspell // Most of these titles are not English.
var names = map[string]string{
	"own":     "Goal|State|Next steps|Rails|Permissions|Decisions|Dead ends|Facts|Files|Commands|Open questions|Handoff",
	"en":      "Objective|What was done|Still to do|Do not touch|Allowed actions|Decisions made|What didn’t work|Key facts|Files changed|How to run|Unknowns|Last updated",
	"es":      "Objetivo|Dónde quedamos|Próximos pasos|Restricciones|Permisos|Decisiones tomadas|Lo que no funcionó|Hechos|Archivos clave|Cómo ejecutar|Preguntas abiertas|Última actualización",
	"pt":      "Missão|O que foi feito|Pendências|Não mexer|Permissões|Decisões|Armadilhas|Fatos|Arquivos alterados|Como rodar|Dúvidas|Arquitetura",
	"fr":      "Objectif|État actuel|Prochaines étapes|À ne pas faire|Autorisations|Décisions prises|Pièges connus|Faits|Fichiers clés|Commandes utiles|Questions ouvertes|Passation",
	"de":      "Ziel|Aktueller Stand|Nächste Schritte|Nicht anfassen|Berechtigungen|Entscheidungen|Sackgassen|Fakten|Wichtige Dateien|Befehle|Offene Fragen|Übergabe",
	"it":      "Obiettivo|Stato attuale|Prossimi passi|Vincoli|Permessi|Decisioni prese|Cosa non ha funzionato|Fatti|File modificati|Comandi utili|Domande aperte|Architettura",
	"nl":      "Doel|Stand van zaken|Nog te doen|Afspraken|Bevoegdheden|Besluiten|Valkuilen|Feiten|Belangrijke bestanden|Commando's|Open vragen|Overdracht",
	"vi":      "Mục tiêu|Trạng thái hiện tại|Bước tiếp theo|Quy tắc|Quyền hạn|Quyết định|Bài học|Sự thật|Các tệp chính|Cách chạy|Câu hỏi mở|Bàn giao",
	"ru":      "Цель|Текущее состояние|Дальнейшие шаги|Не трогать|Разрешения|Принятые решения|Что не сработало|Факты|Изменённые файлы|Команды|Открытые вопросы|Архитектура",
	"id":      "Tujuan|Kondisi saat ini|Langkah selanjutnya|Aturan penting|Izin|Keputusan|Jalan buntu|Fakta|Berkas utama|Perintah|Pertanyaan terbuka|Arsitektur",
	"pl":      "Cel|Aktualny stan|Następne kroki|Zasady|Uprawnienia|Podjęte decyzje|Pułapki|Fakty|Kluczowe pliki|Jak uruchomić|Otwarte pytania|Przekazanie",
	"tr":      "Amaç|Mevcut durum|Sonraki adımlar|Kurallar|Yetkiler|Alınan kararlar|Tuzaklar|Gerçekler|Önemli dosyalar|Komutlar|Açık sorular|Mimari",
	"uk":      "Мета|Поточний стан|Наступні кроки|Не чіпати|Дозволи|Прийняті рішення|Пастки|Факти|Ключові файли|Команди|Відкриті питання|Архітектура",
	"ar":      "الهدف|الحالة الحالية|الخطوات التالية|القواعد|الصلاحيات|القرارات|الدروس|حقائق|الملفات المهمة|الأوامر|أسئلة مفتوحة|آخر تحديث",
	"th":      "เป้าหมาย|สถานะปัจจุบัน|ขั้นตอนถัดไป|ข้อห้าม|สิ่งที่อนุญาต|การตัดสินใจ|บทเรียน|ข้อเท็จจริง|ไฟล์สำคัญ|คำสั่งที่ใช้บ่อย|คำถามที่ค้างอยู่|สถาปัตยกรรม",
	"zh-hans": "目标|当前进度|下一步|禁止事项|授权范围|技术决策|失败的尝试|关键事实|相关文件|常用命令|待确认问题|交接文档",
	"zh-hant": "目標|目前狀態|後續步驟|硬性規則|權限|設計決策|失敗的嘗試|關鍵事實|相關檔案|如何執行|待確認問題|最後更新",
	"ja":      "ゴール|現在の状況|次にやること|やってはいけないこと|権限|決定事項|ハマりどころ|事実|主なファイル|よく使うコマンド|未決事項|引き継ぎ書",
	"ko":      "목표|현재 상태|다음 단계|금지 사항|권한|주요 결정|실패한 시도|확인된 사실|핵심 파일|실행 방법|열린 질문|인수인계",
}

func TestNamesInEveryLanguageAndDress(t *testing.T) {
	dresses := []string{"@", "3. @", "§3 @", "三、@", "IV. @", "b) @", "🧭 **@:**", "`@`", "@ (2031-04-02)", "@ — v2", "【@】", "２．@："}
	for language, row := range names {
		t.Run(language, func(t *testing.T) {
			for i, title := range strings.Split(row, "|") {
				for _, form := range []string{title, strings.ToUpper(title), norm.NFD.String(title), fold(title)} {
					for _, dress := range dresses {
						check(t, strings.Replace(dress, "@", form, 1), kinds[i], kinds[i])
					}
				}
			}
		})
	}
}

func TestWordsDecide(t *testing.T) {
	tests := []struct{ title, kind, label string }{
		{"To do", "next", "next"},
		{"Status", "state", "state"},
		{"NEXT_STEPS", "next", "next"},
		{"Accomplishments of the parser rewrite", "state", "other"},
		{"Not done", "next", "next"},
		{"Definition of done", "goal", "goal"},
		{"Pending decisions", "questions", "questions"},
		{"Decisions (do not touch)", "decisions", "decisions"},
		{"(draft) Next steps - blocked", "next", "next"},
		{"Importer — done", "state", "other"},
		{"Deployment status", "state", "state"},
		{"Summary of constraints", "rails", "rails"},
		{"Never push to main", "rails", "other"},
		{"The order state machine", "other", "other"},
		{"Next.js routing", "other", "other"},
		{"订单状态机", "other", "other"},
		{"Statement parser", "other", "other"},
		{"Colours (start with blue)", "other", "other"},
		{"Project X handoff", "other", "other"},
		{"Rules editor handoff (in progress work on tabs)", "other", "other"},
		{"Handoff: rename the export commands", "other", "other"},
		{"Handoff — current state", "state", "other"},
		{"Status at handoff", "state", "state"},
		{"2031-04-02 evening", "state", "other"},
		{"2031-04-02: importer (not yet on staging)", "state", "other"},
		{"2031年4月2日 继续导入", "state", "other"},
		{"2031-04-02 next steps", "next", "next"},
		{"P1: fix the importer", "next", "other"},
		{"P1: importer (done)", "state", "other"},
		{"✅ P0 importer", "state", "other"},
		{"P2P transport", "other", "other"},
		{"Commit policy", "rails", "other"},
		{"Deployment history", "state", "other"},
		{"Planned changes", "next", "other"},
		{"Smoke test (2031-04-02)", "state", "other"},
		{"Log format", "other", "other"},
		{"Fixes to the setup", "state", "other"},
		{"Validation", "state", "other"},
		{"What isn't built", "next", "next"},
		{"✅ Importer", "state", "other"},
		{"Last updated: 2031-04-02", "other", "other"},
		{"Branch", "state", "other"},
		{"Last commit", "state", "other"},
		{"File", "files", "other"},
		{"Why", "goal", "other"},
		{"Note", "other", "other"},
		{"What Tallybook is", "goal", "other"},
		{"What this importer is", "goal", "other"},
		{"How the exporter works", "other", "other"},
		{"Where the importer stands", "state", "state"},
		{"Release goal status", "state", "other"},
		{"Rules editor ✅ done", "state", "other"},
		{"✅ Next steps", "next", "next"},
		{"Phase 4: exporter", "state", "other"},
		{"Phase 4: exporter (planned)", "next", "other"},
		{"v3: exporter", "state", "other"},
		{"0.12.3 exporter", "state", "other"},
		{"1.2.3 Exporter", "other", "other"},
		{"Exporter, 2031.04.02", "state", "other"},
		{"Exporter (2 April)", "state", "other"},
		{"Exporter 2 may vary", "other", "other"},
		{"4月2日 导出器", "state", "other"},
		{"Allowed origins", "other", "other"},
		{"Android permissions", "other", "other"},
		{"允许的文字长度", "other", "other"},
		{"Что можно улучшить", "next", "next"},
		{"Routing rules", "other", "other"},
		{"", "other", "other"},
		{"1. ()", "other", "other"},
	}
	for _, test := range tests {
		check(t, test.title, test.kind, test.label)
	}
}

func check(t *testing.T, title, kind, label string) {
	t.Helper()
	if got := Kind(title); got != kind {
		t.Errorf("Kind(%q) = %s, want %s", title, got, kind)
	}
	if got := Label(title); got != label {
		t.Errorf("Label(%q) = %s, want %s", title, got, label)
	}
}

func TestLabelIsStricterThanKind(t *testing.T) {
	pieces := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"next", "done", "状态", "(", ")", " - ", ":", " ", "\xff"}))
	rapid.Check(t, func(t *rapid.T) {
		title := strings.Join(rapid.SliceOf(pieces).Draw(t, "pieces"), "")
		kind, label := Kind(title), Label(title)
		if !slices.Contains(kinds, kind) || label != other && label != kind {
			t.Fatalf("%q: Kind = %s, Label = %s", title, kind, label)
		}
	})
}

func TestEveryPhraseCanMatch(t *testing.T) {
	marks := strings.NewReplacer("^", "", "$", "", "*", "")
	for _, v := range []*vocabulary{latin(), cyrillic(), arabic(), thai(), han(), hangul()} {
		for _, p := range v.phrases[1:] {
			pattern, s := v.entry(p)
			text := marks.Replace(strings.ReplaceAll(pattern, " *", " any"))
			if !slices.Contains(kinds, s.kind) || s.rank == filler && s.kind != other {
				t.Errorf("%q has an unknown kind or rank: %v", pattern, s)
			}
			if len(text) > 1 && words(fold(text)) != text || !covers(find(text), text) {
				t.Errorf("%q can never match; write it as %q", pattern, words(fold(text)))
			}
		}
	}
}

func BenchmarkLoadLatin(b *testing.B) {
	for b.Loop() {
		loadLatin()
	}
}

func BenchmarkKind(b *testing.B) {
	for b.Loop() {
		Kind("4. What was done this week (and what is left)")
	}
}
