import i18next from "i18next";
import { initReactI18next } from "react-i18next";
import english from "./languages/en.json";

declare module "i18next" {
  interface CustomTypeOptions {
    resources: { translation: typeof english };
  }
}

export type Texts = typeof english;

const STORED = "blindpair.language";
const files = import.meta.glob<Texts>(["./languages/*.json", "!./languages/en.json"], {
  import: "default",
});

export const LANGUAGES = [
  "en",
  ...Object.keys(files).map((path) => path.replace(/^.*\/|\.json$/g, "")),
];

export function languageName(code: string) {
  return new Intl.DisplayNames([code], { type: "language" }).of(code) ?? code;
}

/** The first wish that a file serves, by language and script: zh-TW gives zh-Hant. */
export function closestLanguage(wishes: readonly (string | null | undefined)[]) {
  return wishes.flatMap((wish) => LANGUAGES.filter((code) => serves(code, wish)))[0] ?? "en";
}

function serves(code: string, wish: string | null | undefined) {
  try {
    const [ours, theirs] = [code, wish ?? ""].map((tag) => new Intl.Locale(tag).maximize());
    return ours?.language === theirs?.language && ours?.script === theirs?.script;
  } catch {
    return false;
  }
}

export async function textsOf(code: string): Promise<Texts> {
  return (await files[`./languages/${code}.json`]?.()) ?? english;
}

export async function setLanguage(wish: string, { remember = false } = {}) {
  const code = closestLanguage([wish]);
  i18next.addResourceBundle(code, "translation", await textsOf(code));
  await i18next.changeLanguage(code);
  document.documentElement.lang = code;
  if (remember) localStorage.setItem(STORED, code);
}

/** Starts in the given language, or else in the one last chosen, or else in the browser's. */
export async function startTranslations(wish?: string) {
  await i18next.use(initReactI18next).init({
    resources: { en: { translation: english } },
    fallbackLng: "en",
    // React escapes what it shows.
    interpolation: { escapeValue: false },
  });
  await setLanguage(
    wish ?? closestLanguage([localStorage.getItem(STORED), ...navigator.languages]),
  );
}
