package redact

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// labelKind says what sort of value a label announces.
type labelKind int

const (
	passwordLabel labelKind = iota // chosen by a person, so it may be any word
	phraseLabel                    // a password of several words
	loginLabel                     // a user name, and perhaps a password
	secretLabel                    // mostly generated, and never public
	keyLabel                       // as often a map's key or a parser's token
	codeLabel                      // a few digits
)

// label is a word for a credential, at text[start:end].
type label struct {
	start, end int
	kind       labelKind
	vague      bool // a "code" that may as well be an error's, or a program
}

// vocabulary holds the labels, with commas between them.
var vocabulary = [...]string{
	passwordLabel: "password,passwords,passwd,pass,pwd,pw,psk,identified by,passwort,kennwort,wachtwoord,mot de passe,mdp," +
		"contraseña,contrasena,clave,senha,hasło,haslo,heslo,lösenord,passord,salasana,şifre,şifresi,parola,kata sandi,mật khẩu," +
		"пароль,Пароль,密码,密碼,口令,パスワード,비밀번호,비번,पासवर्ड,كلمة المرور",
	phraseLabel: "passphrase,pass phrase,seed phrase,recovery phrase,secret phrase,mnemonic",
	loginLabel:  "login,log in,sign in,creds,credential,credentials,zugangsdaten,identifiants,credenciales,логин",
	secretLabel: "secret,secret_key_base,secreto,segredo,секрет,密钥,秘钥,密鑰",
	keyLabel: "key,keys,token,tokens,bearer,auth,authorization,cookie,sig,signature," +
		"schlüssel,clé,jeton,chave,chiave,llave,ключ,Ключ,токен,Токен,令牌,トークン,キー,토큰",
	codeLabel: "pin,passcode,otp,totp,2fa,mfa,cvv,cvc,authenticator,code,codes,código,codice,bestätigungscode,код,Код,пин," +
		"验证码,驗證碼,暗証番号,認証コード,인증번호",
}

// Words that stand before "key", "token" or "code" and settle what it is.
var (
	secretQualifiers = strings.Fields("api secret access private auth signing encryption master account role license licence refresh bot")
	publicQualifiers = strings.Fields("public publishable primary foreign cache sort partition idempotency page next continuation cursor sync csrf xsrf max")
	codeQualifiers   = strings.Fields("verification security recovery backup confirmation access login auth sms time factor step door unlock")
)

// labels yields the labels in text, given also in lower case.
func labels(text, lower string) iter.Seq[label] {
	return func(yield func(label) bool) {
		for kind, words := range vocabulary {
			for word := range strings.SplitSeq(words, ",") {
				for start, end := range occurrences(lower, word) {
					if !standsApart(text, lower, start, end) {
						continue
					}
					l := label{start: start, end: end, kind: labelKind(kind)}
					if l.qualify(lower[max(0, start-24):start], word) && !yield(l) {
						return
					}
				}
			}
		}
	}
}

// standsApart reports whether text[start:end] is a word, or a part of a
// name such as dbPass, apikey or PGPASSWORD.
func standsApart(text, lower string, start, end int) bool {
	first, _ := utf8.DecodeRuneInString(text[start:])
	before, _ := utf8.DecodeLastRuneInString(text[:start])
	after, _ := utf8.DecodeRuneInString(text[end:])
	if isUnspaced(first) {
		return true
	}
	if isLetter(after) {
		return false
	}
	// A shorter label also ends ordinary words: bypass, monkey, spin.
	const distinctive = 5
	if end-start >= distinctive || !isLetter(before) || hasAnySuffix(lower[:start], secretQualifiers...) {
		return true
	}
	return unicode.IsUpper(first) && (unicode.IsLower(before) || after == '=')
}

// qualify corrects a label's kind by the word before it, or rejects the label.
func (l *label) qualify(before, word string) bool {
	if hasAnySuffix(before, "_", "-", ".", " ") {
		before = before[:len(before)-1]
	}
	switch {
	case word == "code" || word == "codes":
		l.vague = hasAnySuffix(before, "the", "my")
		return l.vague || hasAnySuffix(before, codeQualifiers...)
	case l.kind != keyLabel:
		return true
	case hasAnySuffix(before, secretQualifiers...):
		l.kind = secretLabel
		return !strings.Contains(before, "public")
	}
	return !hasAnySuffix(before, publicQualifiers...)
}

// isUnspaced reports whether r is of a script in which a value may touch the
// words around it: Chinese, Japanese or Korean.
func isUnspaced(r rune) bool { return r >= '\u2e80' && r < utf8.RuneError }

func isLetter(r rune) bool { return unicode.IsLetter(r) && !isUnspaced(r) }
