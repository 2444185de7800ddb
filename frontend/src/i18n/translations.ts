import i18next from "i18next";
import { useSyncExternalStore } from "react";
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

function onLanguageChange(listener: () => void) {
  i18next.on("languageChanged", listener);
  return () => void i18next.off("languageChanged", listener);
}

/** In place of react-i18next, for which the survey page has no room. */
export function useTranslation() {
  useSyncExternalStore(onLanguageChange, () => i18next.language);
  return { t: i18next.t, i18n: i18next };
}

/** Starts in the given language, or else in the one last chosen, or else in the browser's. */
export async function startTranslations(wish?: string) {
  await i18next.init({
    resources: { en: { translation: english } },
    fallbackLng: "en",
    // React escapes what it shows.
    interpolation: { escapeValue: false },
  });
  await setLanguage(
    wish ?? closestLanguage([localStorage.getItem(STORED), ...navigator.languages]),
  );
}
