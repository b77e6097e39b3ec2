// Each label in English and in Chinese.

import { el } from "./common.js";

const WORDS = {
  baccarat: ["Baccarat", "百家乐"], "dragon-tiger": ["Dragon Tiger", "龙虎"], "niu-niu": ["Niu Niu", "牛牛"],
  blackjack: ["Blackjack", "二十一点"], roulette: ["Roulette", "轮盘"],
  commission: ["Commission", "抽佣"], "super-6": ["Super 6", "免佣"],
  player: ["Player", "闲"], banker: ["Banker", "庄"], tie: ["Tie", "和"], dragon: ["Dragon", "龙"], tiger: ["Tiger", "虎"],
  "player-pair": ["Player pair", "闲对"], "banker-pair": ["Banker pair", "庄对"], "either-pair": ["Either pair", "任意对"],
  pair: ["Pair", "对子"], pairs: ["Pairs", "对子"], lucky6: ["Lucky 6", "幸运六"], "banker six": ["Banker 6", "庄六点"],
  power9: ["Power 9", "超级九"], insurance: ["Insurance", "保险"], main: ["Win", "赢"], "main blackjack": ["Blackjack", "黑杰克"],
  equal: ["Equal", "平倍"], double: ["Double", "翻倍"], super: ["Super", "超级倍"], jackpot: ["Jackpot", "累积奖"], star: ["Star", "至尊"],
  straight: ["Straight", "直注"], split: ["Split", "分注"], street: ["Street", "街注"], corner: ["Corner", "角注"],
  "six-line": ["Six line", "线注"], column: ["Column", "列注"], dozen: ["Dozen", "打注"], "red even-money": ["Even money", "平注"],
  red: ["Red", "红"], black: ["Black", "黑"], green: ["Zero", "零"], hot: ["Hot", "热号"], cold: ["Cold", "冷号"],
  last: ["Last numbers", "最近号码"], spins: ["Spins", "局数"], dealer: ["Dealer", "庄家"], seat: ["Seat", "座位"],
  bets: ["Place your bets", "请下注"], closed: ["No more bets", "停止下注"], wait: ["Please wait", "请稍候"],
  shuffling: ["Shuffling", "洗牌中"], "last-hand": ["Last hand", "最后一局"], void: ["Round void", "本局无效"],
  shut: ["Table closed", "暂停服务"], wins: ["wins", "赢"], won: ["Wins", "赢"], result: ["Result", "结果"], round: ["Round", "局"],
  bet: ["Bet", "投注"], pays: ["Pays", "赔率"], limits: ["Limits", "限红"], next: ["Next", "问路"], hands: ["Hands", "局数"],
  "on-tie": ["on a tie", "和局"], bust: ["Bust", "爆牌"], "no-niu": ["No Niu", "无牛"], bomb: ["Bomb", "炸弹"],
  "five-small": ["Five Small", "五小牛"], "five-pictures": ["Five Pictures", "五花牛"],
  credit: ["Credit", "余额"], lines: ["Lines", "线数"], "line-bet": ["Line bet", "线注"], win: ["Win", "赢分"], paid: ["Paid", "派彩"],
  "free-spins": ["Free spins", "免费旋转"], "auto-play": ["Auto play", "自动"], "good-luck": ["Good luck", "祝您好运"],
  "press-spin": ["Press spin", "请按旋转"], insert: ["Insert a bill or ticket", "请投入纸币或票券"],
  printing: ["Printing your ticket", "正在打印票券"], checking: ["Checking your ticket", "正在验证票券"],
  "hand-pay": ["Hand pay", "人工派彩"], attendant: ["Call an attendant", "请联系服务员"], "out-of-service": ["Out of service", "暂停服务"],
  estimates: ["Link down: estimates", "连线中断，仅供参考"],
  ...Object.fromEntries([..."一二三四五六七八九"].map((digit, n) => [`niu-${n + 1}`, [`Niu ${n + 1}`, `牛${digit}`]])),
};

export const chinese = (key) => WORDS[key]?.[1] ?? "";
export const english = (key) => WORDS[key]?.[0] ?? key;

export function both(en, zh) {
  const second = el("span.zh", zh);
  second.lang = "zh-Hans";
  return el("span.label", el("span.en", en), zh && second);
}

export const label = (key) => both(english(key), chinese(key));
