//! The words that pagers are made of, in many languages.

use std::collections::HashMap;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Word {
    Next,
    /// "Next" in a pager, but "continue" in a form.
    Onward,
    Older,
    Previous,
    /// "Previous" in a pager, but as usual in a form.
    Back,
    First,
    Last,
    More,
    Load,
    Show,
    Page,
    /// What lists are made of. Only plurals, as "next post" is no page.
    Items,
    Of,
    Current,
    Step,
    /// What there may be more of without the list growing.
    Extras,
    Filler,
    Unknown,
}

const WORDS: [(Word, &str); 17] = [
    (
        Word::Next,
        "next nächste nächster nächsten naechste suivant suivante suivants suivantes siguiente siguientes próximo \
         próxima próximos próximas proximo proxima seguinte seguintes successivo successiva successivi successive \
         prossimo prossima volgende nästa neste næste næsta seuraava seuraavat seuraavalle następna następny następne \
         następnej další následující ďalšia ďalší nasledujúca következő următor următorul următoarea urmatoarea \
         sonraki επόμενη επόμενο επόμενα следующая следующий следующие следующую следующей след наступна наступний \
         наступні следваща следващата sljedeća sledeća следећа naslednja järgmine nākamā kitas següent berikutnya \
         selanjutnya seterusnya susunod التالي التالية بعدی بعد הבא הבאה अगला अगले अगली পরবর্তী ถัดไป 次 次へ つぎ 下一页 \
         下一頁 下页 下頁 后页 后一页 다음",
    ),
    (
        Word::Onward,
        "forward weiter vor vorwärts avanti adelante avançar verder dalej ďalej dále tovább înainte ileri далее дальше \
         вперед вперёд далі напред tiếp sau ต่อไป",
    ),
    (
        Word::Older,
        "older ältere anciens anciennes antiguas antiguos antigos antigas vecchi oudere äldre eldre ældre vanhemmat \
         starsze starší régebbi eski παλαιότερα старые старіші أقدم 古い 较早 較舊",
    ),
    (
        Word::Previous,
        "previous prev newer vorherige vorige vorheriger neuere précédent précédente précédents récents anterior \
         anteriores recientes precedente precedenti föregående forrige edellinen poprzednia poprzedni předchozí \
         predchádzajúca előző anterioară önceki προηγούμενη предыдущая предыдущий пред попередня предишна prethodna \
         sebelumnya trước السابق السابقة قبلی הקודם पिछला ก่อนหน้า 前 前へ 上一页 上一頁 上页 前页 이전",
    ),
    (Word::Back, "back zurück retour atrás volver voltar indietro terug tillbaka wstecz zpět назад geri 戻る 返回"),
    (
        Word::First,
        "first erste ersten première premier primera primero primeira prima eerste första pierwsza первая начало ilk \
         最初 首页 首頁 처음",
    ),
    (
        Word::Last,
        "last end oldest letzte letzten ende dernière dernier fin última último ultima ultimo laatste sista siste \
         sidste viimeinen ostatnia poslední utolsó последняя конец остання son terakhir cuối الأخيرة אחרון 最後 末页 尾页 最后 \
         마지막",
    ),
    (
        Word::More,
        "more mehr weitere plus davantage suite autres más mas mais més altri altro altre più meer fler mer flere mere \
         lisää więcej více dalších viac ďalšie több további multe mult fazla περισσότερα ещё еще больше більше ще още \
         повече više več rohkem vairāk daugiau lainnya lagi banyak thêm المزيد مزيد أكثر بیشتر עוד נוספים נוספות और \
         अधिक আরও เพิ่มเติม เพิ่ม もっと さらに 更多 더",
    ),
    (
        Word::Load,
        "load fetch laden lade charger chargez cargar carga carregar carregue carica laad ladda indlæs lataa załaduj \
         wczytaj načíst načítať betöltése încarcă yükle φόρτωση загрузить завантажити зареди učitaj naloži muat tải \
         تحميل بارگذاری טען लोड โหลด 読み込む 読み込み 加载 載入 加載 불러오기",
    ),
    (
        Word::Show,
        "show see view display anzeigen zeigen zeige ansehen sehen voir afficher affichez ver mostrar muestra exibir \
         veja mostra mostrare vedi visualizza toon tonen bekijk bekijken weergeven visa vis se näytä pokaż zobacz \
         zobrazit zobraziť mutass mutasd megjelenítése arată vezi afișează göster gör δείτε εμφάνιση προβολή показать \
         смотреть посмотреть показати покажи виж prikaži näita rādīt rodyti tampilkan lihat xem عرض إظهار نمایش مشاهده \
         הצג देखें दिखाएं দেখুন ดู แสดง 見る みる 表示 查看 显示 顯示 보기",
    ),
    (
        Word::Page,
        "page seite página pagina pàgina sida side sivu sivulle strona strony stronę strana stránka stranica stran \
         oldal sayfa σελίδα страница страницу странице стр сторінка halaman trang صفحة الصفحة صفحه עמוד דף पेज पृष्ठ \
         หน้า ページ 页 頁 페이지",
    ),
    (
        Word::Items,
        "results items products entries rows records posts articles stories comments replies topics threads reviews \
         ergebnisse produkte beiträge einträge treffer résultats produits éléments resultados productos entradas \
         artículos produtos itens risultati prodotti articoli resultaten producten berichten resultat produkter inlägg \
         wyników produktów wpisy результаты результатов товары товаров записи товарів sonuç ürün النتائج תוצאות 件 結果 \
         结果 条 결과",
    ),
    (Word::Of, "of von sur de di van av af z ze из з із от od din από dari trên của من از מתוך จาก 中 共 중 total"),
    (Word::Current, "current currently aktuelle actuelle actual atual corrente huidige текущая"),
    (Word::Step, "step schritt étape paso passo etapa stap steg trin vaihe krok adım шаг крок ステップ 步 단계"),
    (
        Word::Extras,
        "filter filters filtres filtros filtri filtrów фильтры фильтров options optionen opciones opções opzioni \
         opties info information informationen informations información informações informazioni details détails \
         detalles detalhes dettagli about über sobre actions aktionen settings columns fields categories kategorien \
         catégories categorías brands marken marques marcas colors colours farben sizes tags text description \
         features specs less like similar related read learn 筛选 条件 詳細 详情 필터",
    ),
    (
        Word::Filler,
        "go goto to the a on you re are reading button link set zur zu die gehe gehen aller à la le les d ir al para \
         vai alla naar ga till til gå inn in do przejdź přejít na на к перейти mai daha lebih ke theo kế meno करें el \
         los の へ を に する 第 点击 로",
    ),
];
/// In letters, of those in scripts that have no spaces.
const LONGEST_UNSPACED: usize = 9;

static KINDS: LazyLock<HashMap<&str, Word>> =
    LazyLock::new(|| WORDS.iter().flat_map(|&(kind, words)| words.split(' ').map(move |word| (word, kind))).collect());

/// The kind of each word of a text. Numbers and signs are passed over.
pub(super) fn words_of(text: &str) -> Vec<Word> {
    // The dotted capital of Turkish would become two characters.
    let text = text.replace('İ', "i").to_lowercase();
    let mut found = Vec::new();
    for mut rest in text.split(|letter| !is_letter(letter)) {
        while !rest.is_empty() {
            let (word, length) = first_word(rest);
            if word != Word::Unknown || !rest.starts_with(is_unspaced) || found.last() != Some(&word) {
                found.push(word);
            }
            rest = rest.get(length..).unwrap_or_default();
        }
    }
    found
}

/// With its length in bytes.
fn first_word(letters: &str) -> (Word, usize) {
    let known = |end: usize| Some((*KINDS.get(letters.get(..end)?)?, end));
    if !letters.starts_with(is_unspaced) {
        let end = letters.find(is_unspaced).unwrap_or(letters.len());
        return known(end).unwrap_or((Word::Unknown, end));
    }
    let ends = || letters.char_indices().take(LONGEST_UNSPACED).map(|(at, letter)| at + letter.len_utf8());
    ends().filter_map(known).last().unwrap_or((Word::Unknown, ends().next().unwrap_or(letters.len())))
}

/// Marks that join letters count, which `is_alphabetic` leaves out.
fn is_letter(letter: char) -> bool {
    unicode_ident::is_xid_continue(letter) && !letter.is_numeric() && !matches!(letter, '_' | '·' | '\u{fe0f}')
}

/// Thai, Japanese, Chinese and Korean.
fn is_unspaced(letter: char) -> bool {
    matches!(letter, '\u{e00}'..='\u{e7f}' | '\u{3040}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}')
}
