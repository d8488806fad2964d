#include "zelda/files/names.hpp"

#include "base/text.hpp"

namespace ripkit::zelda {
namespace {

// In the order of their numbers, with a dash for a number that is not used.

constexpr std::string_view ocarina_actors =
    "Player - En_Test - En_GirlA - - En_Part En_Light En_Door En_Box Bg_Dy_Yoseizo Bg_Hidan_Firewall En_Poh En_Okuta "
    "Bg_Ydan_Sp En_Bom En_Wallmas En_Dodongo En_Firefly En_Horse En_Item00 En_Arrow - En_Elf En_Niw - En_Tite "
    "En_Reeba En_Peehat En_Butte - En_Insect En_Fish - En_Holl En_Scene_Change En_Zf En_Hata Boss_Dodongo Boss_Goma "
    "En_Zl1 En_Viewer En_Goma Bg_Pushbox En_Bubble Door_Shutter En_Dodojr En_Bdfire - En_Boom En_Torch2 En_Bili En_Tp "
    "- En_St En_Bw En_A_Obj En_Eiyer En_River_Sound En_Horse_Normal En_Ossan Bg_Treemouth Bg_Dodoago Bg_Hidan_Dalm "
    "Bg_Hidan_Hrock En_Horse_Ganon Bg_Hidan_Rock Bg_Hidan_Rsekizou Bg_Hidan_Sekizou Bg_Hidan_Sima Bg_Hidan_Syoku "
    "En_Xc Bg_Hidan_Curtain Bg_Spot00_Hanebasi En_Mb En_Bombf En_Zl2 Bg_Hidan_Fslift En_OE2 Bg_Ydan_Hasi "
    "Bg_Ydan_Maruta Boss_Ganondrof - En_Am En_Dekubaba En_M_Fire1 En_M_Thunder Bg_Ddan_Jd Bg_Breakwall En_Jj "
    "En_Horse_Zelda Bg_Ddan_Kd Door_Warp1 Obj_Syokudai Item_B_Heart En_Dekunuts Bg_Menkuri_Kaiten Bg_Menkuri_Eye "
    "En_Vali Bg_Mizu_Movebg Bg_Mizu_Water Arms_Hook En_fHG Bg_Mori_Hineri En_Bb Bg_Toki_Hikari En_Yukabyun "
    "Bg_Toki_Swd En_Fhg_Fire Bg_Mjin Bg_Hidan_Kousi Door_Toki Bg_Hidan_Hamstep En_Bird - - - - En_Wood02 - - - - "
    "En_Lightbox En_Pu_box - - En_Trap En_Arow_Trap En_Vase - En_Ta En_Tk Bg_Mori_Bigst Bg_Mori_Elevator "
    "Bg_Mori_Kaitenkabe Bg_Mori_Rakkatenjo En_Vm Demo_Effect Demo_Kankyo Bg_Hidan_Fwbig En_Floormas En_Heishi1 En_Rd "
    "En_Po_Sisters Bg_Heavy_Block Bg_Po_Event Obj_Mure En_Sw Boss_Fd Object_Kankyo En_Du En_Fd En_Horse_Link_Child "
    "Door_Ana Bg_Spot02_Objects Bg_Haka Magic_Wind Magic_Fire - En_Ru1 Boss_Fd2 En_Fd_Fire En_Dh En_Dha En_Rl "
    "En_Encount1 Demo_Du Demo_Im Demo_Tre_Lgt En_Fw Bg_Vb_Sima En_Vb_Ball Bg_Haka_Megane Bg_Haka_MeganeBG "
    "Bg_Haka_Ship Bg_Haka_Sgami - En_Heishi2 En_Encount2 En_Fire_Rock En_Brob Mir_Ray Bg_Spot09_Obj Bg_Spot18_Obj "
    "Boss_Va Bg_Haka_Tubo Bg_Haka_Trap Bg_Haka_Huta Bg_Haka_Zou Bg_Spot17_Funen En_Syateki_Itm En_Syateki_Man En_Tana "
    "En_Nb Boss_Mo En_Sb En_Bigokuta En_Karebaba Bg_Bdan_Objects Demo_Sa Demo_Go En_In En_Tr Bg_Spot16_Bombstone - "
    "Bg_Hidan_Kowarerukabe Bg_Bombwall Bg_Spot08_Iceblock En_Ru2 Obj_Dekujr Bg_Mizu_Uzu Bg_Spot06_Objects "
    "Bg_Ice_Objects Bg_Haka_Water - En_Ma2 En_Bom_Chu En_Horse_Game_Check Boss_Tw En_Rr En_Ba En_Bx En_Anubice "
    "En_Anubice_Fire Bg_Mori_Hashigo Bg_Mori_Hashira4 Bg_Mori_Idomizu Bg_Spot16_Doughnut Bg_Bdan_Switch En_Ma1 "
    "Boss_Ganon Boss_Sst - - En_Ny En_Fr Item_Shield Bg_Ice_Shelter En_Ice_Hono Item_Ocarina - - Magic_Dark Demo_6K "
    "En_Anubice_Tag Bg_Haka_Gate Bg_Spot15_Saku Bg_Jya_Goroiwa Bg_Jya_Zurerukabe - Bg_Jya_Cobra Bg_Jya_Kanaami "
    "Fishing Obj_Oshihiki Bg_Gate_Shutter Eff_Dust Bg_Spot01_Fusya Bg_Spot01_Idohashira Bg_Spot01_Idomizu "
    "Bg_Po_Syokudai Bg_Ganon_Otyuka Bg_Spot15_Rrbox Bg_Umajump - Arrow_Fire Arrow_Ice Arrow_Light - - Item_Etcetera "
    "Obj_Kibako Obj_Tsubo En_Wonder_Item En_Ik Demo_Ik En_Skj En_Skjneedle En_G_Switch Demo_Ext Demo_Shd En_Dns "
    "Elf_Msg En_Honotrap En_Tubo_Trap Obj_Ice_Poly Bg_Spot03_Taki Bg_Spot07_Taki En_Fz En_Po_Relay Bg_Relay_Objects "
    "En_Diving_Game En_Kusa Obj_Bean Obj_Bombiwa - - Obj_Switch Obj_Elevator Obj_Lift Obj_Hsblock En_Okarina_Tag "
    "En_Yabusame_Mark En_Goroiwa En_Ex_Ruppy En_Toryo En_Daiku - En_Nwc En_Blkobj Item_Inbox En_Ge1 Obj_Blockstop "
    "En_Sda En_Clear_Tag En_Niw_Lady En_Gm En_Ms En_Hs Bg_Ingate En_Kanban En_Heishi3 En_Syateki_Niw En_Attack_Niw "
    "Bg_Spot01_Idosoko En_Sa En_Wonder_Talk Bg_Gjyo_Bridge En_Ds En_Mk En_Bom_Bowl_Man En_Bom_Bowl_Pit En_Owl En_Ishi "
    "Obj_Hana Obj_Lightswitch Obj_Mure2 En_Go En_Fu - En_Changer Bg_Jya_Megami Bg_Jya_Lift Bg_Jya_Bigmirror "
    "Bg_Jya_Bombchuiwa Bg_Jya_Amishutter Bg_Jya_Bombiwa Bg_Spot18_Basket - En_Ganon_Organ En_Siofuki En_Stream - "
    "En_Mm En_Ko En_Kz En_Weather_Tag Bg_Sst_Floor En_Ani En_Ex_Item Bg_Jya_Ironobj En_Js En_Jsjutan En_Cs En_Md "
    "En_Hy En_Ganon_Mant En_Okarina_Effect En_Mag Door_Gerudo Elf_Msg2 Demo_Gt En_Po_Field Efc_Erupc Bg_Zg En_Heishi4 "
    "En_Zl3 Boss_Ganon2 En_Kakasi En_Takara_Man Obj_Makeoshihiki Oceff_Spot End_Title - En_Torch Demo_Ec Shot_Sun "
    "En_Dy_Extra En_Wonder_Talk2 En_Ge2 Obj_Roomtimer En_Ssh En_Sth Oceff_Wipe Oceff_Storm En_Weiyer Bg_Spot05_Soko "
    "Bg_Jya_1flift Bg_Jya_Haheniron Bg_Spot12_Gate Bg_Spot12_Saku En_Hintnuts En_Nutsball Bg_Spot00_Break En_Shopnuts "
    "En_It En_GeldB Oceff_Wipe2 Oceff_Wipe3 En_Niw_Girl En_Dog En_Si Bg_Spot01_Objects2 Obj_Comb "
    "Bg_Spot11_Bakudankabe Obj_Kibako2 En_Dnt_Demo En_Dnt_Jiji En_Dnt_Nomal En_Guest Bg_Bom_Guard En_Hs2 Demo_Kekkai "
    "Bg_Spot08_Bakudankabe Bg_Spot17_Bakudankabe - Obj_Mure3 En_Tg En_Mu En_Go2 En_Wf En_Skb Demo_Gj Demo_Geff "
    "Bg_Gnd_Firemeiro Bg_Gnd_Darkmeiro Bg_Gnd_Soulmeiro Bg_Gnd_Nisekabe Bg_Gnd_Iceblock En_Gb En_Gs Bg_Mizu_Bwall "
    "Bg_Mizu_Shutter En_Daiku_Kakariko Bg_Bowl_Wall En_Wall_Tubo En_Po_Desert En_Crow Door_Killer Bg_Spot11_Oasis "
    "Bg_Spot18_Futa Bg_Spot18_Shutter En_Ma3 En_Cow Bg_Ice_Turara Bg_Ice_Shutter En_Kakasi2 En_Kakasi3 Oceff_Wipe4 "
    "En_Eg Bg_Menkuri_Nisekabe En_Zo Obj_Makekinsuta En_Ge3 Obj_Timeblock Obj_Hamishi En_Zl4 En_Mm2 Bg_Jya_Block "
    "Obj_Warp2block ";

constexpr std::string_view majora_actors =
    "Player En_Test En_GirlA En_Part En_Light En_Door En_Box En_Pametfrog En_Okuta En_Bom En_Wallmas En_Dodongo "
    "En_Firefly En_Horse En_Item00 En_Arrow En_Elf En_Niw En_Tite - En_Peehat En_Butte En_Insect En_Fish En_Holl "
    "En_Dinofos En_Hata En_Zl1 En_Viewer En_Bubble Door_Shutter - En_Boom En_Torch2 En_Minifrog - En_St - En_A_Obj "
    "Obj_Wturn En_River_Sound - En_Ossan - - En_Famos - En_Bombf - - En_Am En_Dekubaba En_M_Fire1 En_M_Thunder "
    "Bg_Breakwall - Door_Warp1 Obj_Syokudai Item_B_Heart En_Dekunuts En_Bbfall Arms_Hook En_Bb Bg_Keikoku_Spr - "
    "En_Wood02 - En_Death En_Minideath - - En_Vm Demo_Effect Demo_Kankyo En_Floormas - En_Rd Bg_F40_Flift "
    "Bg_Heavy_Block Obj_Mure En_Sw Object_Kankyo - - En_Horse_Link_Child Door_Ana - - - - - En_Encount1 Demo_Tre_Lgt "
    "- - En_Encount2 En_Fire_Rock Bg_Ctower_Rot Mir_Ray - En_Sb En_Bigslime En_Karebaba En_In - En_Ru En_Bom_Chu "
    "En_Horse_Game_Check En_Rr - - - - - - En_Fr - - - - - En_Fishing Obj_Oshihiki Eff_Dust Bg_Umajump Arrow_Fire "
    "Arrow_Ice Arrow_Light Item_Etcetera Obj_Kibako Obj_Tsubo - En_Ik - - - - Demo_Shd En_Dns Elf_Msg En_Honotrap "
    "En_Tubo_Trap Obj_Ice_Poly En_Fz En_Kusa Obj_Bean Obj_Bombiwa Obj_Switch - Obj_Lift Obj_Hsblock En_Okarina_Tag - "
    "En_Goroiwa - - En_Daiku En_Nwc Item_Inbox En_Ge1 Obj_Blockstop En_Sda En_Clear_Tag - En_Gm En_Ms En_Hs Bg_Ingate "
    "En_Kanban - En_Attack_Niw - - - En_Mk En_Owl En_Ishi Obj_Hana Obj_Lightswitch Obj_Mure2 - En_Fu - - En_Stream "
    "En_Mm - - En_Weather_Tag En_Ani - En_Js - - - - En_Okarina_Effect En_Mag Elf_Msg2 Bg_F40_Swlift - - En_Kakasi "
    "Obj_Makeoshihiki Oceff_Spot - En_Torch - Shot_Sun - - Obj_Roomtimer En_Ssh - Oceff_Wipe Oceff_Storm Obj_Demo "
    "En_Minislime En_Nutsball - - - - Oceff_Wipe2 Oceff_Wipe3 - En_Dg En_Si Obj_Comb Obj_Kibako2 - En_Hs2 Obj_Mure3 "
    "En_Tg - - En_Wf En_Skb - En_Gs Obj_Sound En_Crow - En_Cow - - Oceff_Wipe4 - En_Zo Obj_Makekinsuta En_Ge3 - "
    "Obj_Hamishi En_Zl4 En_Mm2 - Door_Spiral - Obj_Pzlblock Obj_Toge - Obj_Armos Obj_Boyo - - En_Grasshopper - "
    "Obj_Grass Obj_Grass_Carry Obj_Grass_Unit - - Bg_Fire_Wall En_Bu En_Encount3 En_Jso Obj_Chikuwa En_Knight "
    "En_Warp_tag En_Aob_01 En_Boj_01 En_Boj_02 En_Boj_03 En_Encount4 En_Bom_Bowl_Man En_Syateki_Man - Bg_Icicle "
    "En_Syateki_Crow En_Boj_04 En_Cne_01 En_Bba_01 En_Bji_01 Bg_Spdweb - - En_Mt_tag Boss_01 Boss_02 Boss_03 Boss_04 "
    "Boss_05 Boss_06 Boss_07 Bg_Dy_Yoseizo - En_Boj_05 - - En_Sob1 - - En_Go - En_Raf Obj_Funen Obj_Raillift "
    "Bg_Numa_Hana Obj_Flowerpot Obj_Spinyroll Dm_Hina En_Syateki_Wf Obj_Skateblock Obj_Iceblock En_Bigpamet "
    "En_Syateki_Dekunuts Elf_Msg3 En_Fg Dm_Ravine Dm_Sa En_Slime En_Pr Obj_Toudai Obj_Entotu Obj_Bell "
    "En_Syateki_Okuta - Obj_Shutter Dm_Zl En_Elfgrp Dm_Tsg En_Baguo Obj_Vspinyroll Obj_Smork En_Test2 En_Test3 "
    "En_Test4 En_Bat En_Sekihi En_Wiz En_Wiz_Brock En_Wiz_Fire Eff_Change Dm_Statue Obj_Fireshield Bg_Ladder En_Mkk "
    "Demo_Getitem - En_Dnb En_Dnh En_Dnk En_Dnq - Bg_Keikoku_Saku Obj_Hugebombiwa En_Firefly2 En_Rat En_Water_Effect "
    "En_Kusa2 Bg_Spout_Fire - Bg_Dblue_Movebg En_Dy_Extra En_Bal En_Ginko_Man En_Warp_Uzu Obj_Driftice En_Look_Nuts "
    "En_Mushi2 En_Fall En_Mm3 Bg_Crace_Movebg En_Dno En_Pr2 En_Prz En_Jso2 Obj_Etcetera En_Egol Obj_Mine Obj_Purify "
    "En_Tru En_Trt - - En_Test5 En_Test6 En_Az En_Estone Bg_Hakugin_Post Dm_Opstage Dm_Stk Dm_Char00 Dm_Char01 "
    "Dm_Char02 Dm_Char03 Dm_Char04 Dm_Char05 Dm_Char06 Dm_Char07 Dm_Char08 Dm_Char09 Obj_Tokeidai - En_Mnk En_Egblock "
    "En_Guard_Nuts Bg_Hakugin_Bombwall Obj_Tokei_Tobira Bg_Hakugin_Elvpole En_Ma4 En_Twig En_Po_Fusen En_Door_Etc "
    "En_Bigokuta Bg_Icefloe Obj_Ocarinalift En_Time_Tag Bg_Open_Shutter Bg_Open_Spot Bg_Fu_Kaiten Obj_Aqua En_Elforg "
    "En_Elfbub - En_Fu_Mato En_Fu_Kago En_Osn Bg_Ctower_Gear En_Trt2 Obj_Tokei_Step Bg_Lotus En_Kame "
    "Obj_Takaraya_Wall Bg_Fu_Mizu En_Sellnuts Bg_Dkjail_Ivy - Obj_Visiblock En_Takaraya En_Tsn En_Ds2n En_Fsn En_Shn "
    "- En_Stop_heishi Obj_Bigicicle En_Lift_Nuts En_Tk - Bg_Market_Step Obj_Lupygamelift En_Test7 Obj_Lightblock "
    "Mir_Ray2 En_Wdhand En_Gamelupy Bg_Danpei_Movebg En_Snowwd En_Pm En_Gakufu Elf_Msg4 Elf_Msg5 En_Col_Man "
    "En_Talk_Gibud En_Giant Obj_Snowball Boss_Hakugin En_Gb2 En_Onpuman Bg_Tobira01 En_Tag_Obj Obj_Dhouse Obj_Hakaisi "
    "Bg_Hakugin_Switch - En_Snowman TG_Sw En_Po_Sisters En_Pp En_Hakurock En_Hanabi Obj_Dowsing Obj_Wind En_Racedog "
    "En_Kendo_Js Bg_Botihasira En_Fish2 En_Pst En_Poh Obj_Spidertent En_Zoraegg En_Kbt En_Gg En_Maruta Obj_Snowball2 "
    "En_Gg2 Obj_Ghaka En_Dnp En_Dai Bg_Goron_Oyu En_Kgy En_Invadepoh En_Gk En_An - En_Bee En_Ot En_Dragon Obj_Dora "
    "En_Bigpo Obj_Kendo_Kanban Obj_Hariko En_Sth Bg_Sinkai_Kabe Bg_Haka_Curtain Bg_Kin2_Bombwall Bg_Kin2_Fence "
    "Bg_Kin2_Picture Bg_Kin2_Shelf En_Rail_Skb En_Jg En_Tru_Mt Obj_Um En_Neo_Reeba Bg_Mbar_Chair Bg_Ikana_Block "
    "Bg_Ikana_Mirror Bg_Ikana_Rotaryroom Bg_Dblue_Balance Bg_Dblue_Waterfall En_Kaizoku En_Ge2 En_Ma_Yts En_Ma_Yto "
    "Obj_Tokei_Turret Bg_Dblue_Elevator Obj_Warpstone En_Zog Obj_Rotlift Obj_Jg_Gakki Bg_Inibs_Movebg En_Zot Obj_Tree "
    "Obj_Y2lift Obj_Y2shutter Obj_Boat Obj_Taru Obj_Hunsui En_Jc_Mato Mir_Ray3 En_Zob Elf_Msg6 Obj_Nozoki En_Toto "
    "En_Railgibud En_Baba En_Suttari En_Zod En_Kujiya En_Geg Obj_Kinoko Obj_Yasi En_Tanron1 En_Tanron2 En_Tanron3 "
    "Obj_Chan En_Zos En_S_Goro En_Nb En_Ja Bg_F40_Block Bg_F40_Switch En_Po_Composer En_Guruguru Oceff_Wipe5 "
    "En_Stone_heishi Oceff_Wipe6 En_Scopenuts En_Scopecrow Oceff_Wipe7 Eff_Kamejima_Wave En_Hg En_Hgo En_Zov En_Ah "
    "Obj_Hgdoor Bg_Ikana_Bombwall Bg_Ikana_Ray Bg_Ikana_Shutter Bg_Haka_Bombwall Bg_Haka_Tomb En_Sc_Ruppe "
    "Bg_Iknv_Doukutu Bg_Iknv_Obj En_Pamera Obj_HsStump En_Hidden_Nuts En_Zow En_Talk En_Al En_Tab En_Nimotsu "
    "En_Hit_Tag En_Ruppecrow En_Tanron4 En_Tanron5 En_Tanron6 En_Daiku2 En_Muto En_Baisen En_Heishi En_Demo_heishi "
    "En_Dt En_Cha Obj_Dinner Eff_Lastday Bg_Ikana_Dharma En_Akindonuts Eff_Stk En_Ig En_Rg En_Osk En_Sth2 En_Yb En_Rz "
    "En_Scopecoin En_Bjt En_Bomjima En_Bomjimb En_Bombers En_Bombers2 En_Bombal Obj_Moon_Stone Obj_Mu_Pict "
    "Bg_Ikninside Eff_Zoraband Obj_Kepn_Koya Obj_Usiyane En_Nnh Obj_Kzsaku Obj_Milk_Bin En_Kitan Bg_Astr_Bombwall "
    "Bg_Iknin_Susceil En_Bsb En_Recepgirl En_Thiefbird En_Jgame_Tsn Obj_Jgame_Light Obj_Yado Demo_Syoten Demo_Moonend "
    "Bg_Lbfshot Bg_Last_Bwall En_And En_Invadepoh_Demo Obj_Danpeilift En_Fall2 Dm_Al Dm_An Dm_Ah Dm_Nb En_Drs "
    "En_Ending_Hero Dm_Bal En_Paper En_Hint_Skb Dm_Tag En_Bh En_Ending_Hero2 En_Ending_Hero3 En_Ending_Hero4 "
    "En_Ending_Hero5 En_Ending_Hero6 Dm_Gm Obj_Swprize En_Invisible_Ruppe Obj_Ending En_Rsn ";

constexpr std::string_view ocarina_objects =
    "- gameplay_keep gameplay_field_keep gameplay_dangeon_keep - - object_human object_okuta object_crow object_poh "
    "object_dy_obj object_wallmaster object_dodongo object_firefly object_box object_fire - - object_bubble "
    "object_niw object_link_boy object_link_child object_tite object_reeba object_peehat object_kingdodongo "
    "object_horse object_zf object_goma object_zl1 object_gol object_dodojr object_torch2 object_bl object_tp "
    "object_oA1 object_st object_bw object_ei object_horse_normal object_oB1 object_o_anime object_spot04_objects "
    "object_ddan_objects object_hidan_objects object_horse_ganon object_oA2 object_spot00_objects object_mb "
    "object_bombf object_sk2 object_oE1 object_oE_anime object_oE2 object_ydan_objects object_gnd object_am "
    "object_dekubaba - object_oA3 object_oA4 object_oA5 object_oA6 object_oA7 object_jj object_oA8 object_oA9 "
    "object_oB2 object_oB3 object_oB4 object_horse_zelda object_opening_demo1 object_warp1 object_b_heart "
    "object_dekunuts object_oE3 object_oE4 object_menkuri_objects object_oE5 object_oE6 object_oE7 object_oE8 "
    "object_oE9 object_oE10 object_oE11 object_oE12 object_vali object_oA10 object_oA11 object_mizu_objects "
    "object_fhg object_ossan object_mori_hineri1 object_Bb object_toki_objects object_yukabyun object_zl2 object_mjin "
    "object_mjin_flash object_mjin_dark object_mjin_flame object_mjin_ice object_mjin_soul object_mjin_wind "
    "object_mjin_oka object_haka_objects object_spot06_objects object_ice_objects object_relay_objects "
    "object_po_field object_po_composer object_mori_hineri1a object_mori_hineri2 object_mori_hineri2a "
    "object_mori_objects object_mori_tex object_spot08_obj object_warp2 object_hata object_bird - - - - object_wood02 "
    "- - - - object_lightbox object_pu_box - - object_trap object_vase object_im object_ta object_tk object_xc "
    "object_vm object_bv object_hakach_objects object_efc_crystal_light object_efc_fire_ball object_efc_flash "
    "object_efc_lgt_shower object_efc_star_field object_god_lgt object_light_ring object_triforce_spot "
    "object_bdan_objects object_sd object_rd object_po_sisters object_heavy_object object_gndd object_fd object_du "
    "object_fw object_medal object_horse_link_child object_spot02_objects object_haka object_ru1 object_syokudai "
    "object_fd2 object_dh object_rl object_efc_tw object_demo_tre_lgt object_gi_key object_mir_ray object_brob "
    "object_gi_jewel object_spot09_obj object_spot18_obj object_bdoor object_spot17_obj object_shop_dungen object_nb "
    "object_mo object_sb object_gi_melody object_gi_heart object_gi_compass object_gi_bosskey object_gi_medal "
    "object_gi_nuts object_sa object_gi_hearts object_gi_arrowcase object_gi_bombpouch object_in object_tr "
    "object_spot16_obj object_oE1s object_oE4s object_os_anime object_gi_bottle object_gi_stick object_gi_map "
    "object_oF1d_map object_ru2 object_gi_shield_1 object_dekujr object_gi_magicpot object_gi_bomb_1 object_oF1s "
    "object_ma2 object_gi_purse object_hni object_tw object_rr object_bxa object_anubice object_gi_gerudo "
    "object_gi_arrow object_gi_bomb_2 object_gi_egg object_gi_scale object_gi_shield_2 object_gi_hookshot "
    "object_gi_ocarina object_gi_milk object_ma1 object_ganon object_sst - - object_ny object_fr object_gi_pachinko "
    "object_gi_boomerang object_gi_bow object_gi_glasses object_gi_liquid object_ani object_demo_6k "
    "object_gi_shield_3 object_gi_letter object_spot15_obj object_jya_obj object_gi_clothes object_gi_bean "
    "object_gi_fish object_gi_saw object_gi_hammer object_gi_grass object_gi_longsword object_spot01_objects - "
    "object_md object_km1 object_kw1 object_zo object_kz object_umajump object_masterkokiri object_masterkokirihead "
    "object_mastergolon object_masterzoora object_aob object_ik object_ahg object_cne object_gi_niwatori object_skj "
    "object_gi_bottle_letter object_bji object_bba object_gi_ocarina_0 object_ds object_ane object_boj "
    "object_spot03_object object_spot07_object object_fz object_bob object_ge1 object_yabusame_point "
    "object_gi_boots_2 object_gi_seed object_gnd_magic object_d_elevator object_d_hsblock object_d_lift "
    "object_mamenoki object_goroiwa - object_toryo object_daiku - object_nwc object_blkobj object_gm object_ms "
    "object_hs object_ingate object_lightswitch object_kusa object_tsubo object_gi_gloves object_gi_coin "
    "object_kanban object_gjyo_objects object_owl object_mk object_fu object_gi_ki_tan_mask object_gi_redead_mask "
    "object_gi_skj_mask object_gi_rabit_mask object_gi_truth_mask object_ganon_objects object_siofuki object_stream "
    "object_mm object_fa object_os object_gi_eye_lotion object_gi_powder object_gi_mushroom object_gi_ticketstone "
    "object_gi_brokensword object_js object_cs object_gi_prescription object_gi_bracelet object_gi_soldout "
    "object_gi_frog object_mag object_door_gerudo object_gt object_efc_erupc object_zl2_anime1 object_zl2_anime2 "
    "object_gi_golonmask object_gi_zoramask object_gi_gerudomask object_ganon2 object_ka object_ts object_zg "
    "object_gi_hoverboots object_gi_m_arrow object_ds2 object_ec object_fish object_gi_sutaru object_gi_goddess "
    "object_ssh object_bigokuta object_bg object_spot05_objects object_spot12_obj object_bombiwa object_hintnuts "
    "object_rs object_spot00_break object_gla object_shopnuts object_geldb object_gr object_dog object_jya_iron "
    "object_jya_door - object_spot11_obj object_kibako2 object_dns object_dnk object_gi_fire object_gi_insect "
    "object_gi_butterfly object_gi_ghost object_gi_soul object_bowl object_demo_kekkai object_efc_doughnut "
    "object_gi_dekupouch object_ganon_anime1 object_ganon_anime2 object_ganon_anime3 object_gi_rupy "
    "object_spot01_matoya object_spot01_matoyab object_mu object_wf object_skb object_gj object_geff object_haka_door "
    "object_gs object_ps object_bwall object_cow object_cob object_gi_sword_1 object_door_killer object_ouke_haka "
    "object_timeblock object_zl4 ";

constexpr std::string_view majora_objects =
    "- gameplay_keep gameplay_field_keep gameplay_dangeon_keep object_nb object_okuta object_crow object_ah "
    "object_dy_obj object_wallmaster object_dodongo object_firefly object_box object_al object_bubble object_niw "
    "object_link_boy object_link_child object_tite object_tab object_ph object_and object_msmo object_dinofos "
    "object_drs object_zl1 object_an4 - object_test3 object_famos - - object_st - object_thiefbird - - - - - - - "
    "object_bombf - - - - - object_am object_dekubaba - - - - - - - - - - - - object_warp1 object_b_heart "
    "object_dekunuts - - - - - - - - - - - - - - - - object_bb object_death - - - - - - - - - object_f40_obj "
    "object_po_composer - object_hata - object_wood02 - - object_trap - - - - - object_vm - - - - - "
    "object_efc_star_field - - - - object_rd object_yukimura_obj - - - - - - object_horse_link_child - - "
    "object_syokudai - - - object_efc_tw - object_gi_key object_mir_ray object_ctower_rot - object_bdoor - - - "
    "object_sb object_gi_melody object_gi_heart object_gi_compass object_gi_bosskey - object_gi_nuts - "
    "object_gi_hearts object_gi_arrowcase object_gi_bombpouch object_in - - - object_os_anime object_gi_bottle "
    "object_gi_stick object_gi_map object_oF1d_map object_ru2 - object_gi_magicpot object_gi_bomb_1 - object_ma2 "
    "object_gi_purse - - object_rr - - - object_gi_arrow object_gi_bomb_2 - - object_gi_shield_2 object_gi_hookshot "
    "object_gi_ocarina object_gi_milk object_ma1 - - - object_ny object_fr - - object_gi_bow object_gi_glasses "
    "object_gi_liquid object_ani object_gi_shield_3 - - object_gi_bean object_gi_fish - - - object_gi_longsword - - - "
    "- object_zo - object_umajump - - object_mastergolon object_masterzoora object_aob object_ik object_ahg "
    "object_cne - - object_an3 object_bji object_bba object_an2 - object_an1 object_boj object_fz object_bob "
    "object_ge1 object_yabusame_point - - - - object_d_hsblock object_d_lift object_mamenoki object_goroiwa "
    "object_toryo object_daiku object_nwc object_gm object_ms object_hs - object_lightswitch object_kusa object_tsubo "
    "- - object_kanban object_owl object_mk object_fu object_gi_ki_tan_mask - object_gi_mask18 object_gi_rabit_mask "
    "object_gi_truth_mask - object_stream object_mm - - - - - - - object_js object_cs - - object_gi_soldout - "
    "object_mag - - - object_gi_golonmask object_gi_zoramask - - object_ka - object_zg - object_gi_m_arrow object_ds2 "
    "- object_fish object_gi_sutaru - object_ssh object_bigslime object_bg object_bombiwa object_hintnuts object_rsn "
    "- object_gla - object_geldb - object_dog object_kibako2 object_dns object_dnk - object_gi_insect - "
    "object_gi_ghost object_gi_soul - - - - object_gi_rupy object_mu object_wf object_skb object_gs object_ps "
    "object_omoya_obj object_cow - object_gi_sword_1 - - object_zl4 object_link_goron object_link_zora "
    "object_grasshopper object_boyo - - - object_fwall object_link_nuts object_jso object_knight object_icicle "
    "object_spdweb - object_boss01 object_boss02 object_boss03 object_boss04 object_boss05 - object_boss07 object_raf "
    "object_funen object_raillift object_numa_obj object_flowerpot object_spinyroll object_ice_block - "
    "object_keikoku_demo object_slime object_pr object_f52_obj object_f53_obj - object_kibako object_sek object_gmo "
    "object_bat object_sekihil object_sekihig object_sekihin object_sekihiz - object_wiz object_ladder object_mkk - - "
    "- object_keikoku_obj object_sichitai_obj object_dekucity_ana_obj object_rat object_water_effect - "
    "object_dblue_object object_bal object_warp_uzu object_driftice object_fall object_hanareyama_obj "
    "object_crace_object object_dno object_obj_tokeidai object_eg object_tru object_trt object_hakugin_obj "
    "object_horse_game_check object_stk - - object_mnk object_gi_bottle_red object_tokei_tobira object_az object_twig "
    "object_dekucity_obj object_po_fusen object_racetsubo object_ha object_bigokuta object_open_obj object_fu_kaiten "
    "object_fu_mato object_mtoride object_osn object_tokei_step object_lotus object_tl object_dkjail_obj "
    "object_visiblock object_tsn object_ds2n object_fsn object_shn object_bigicicle object_gi_bottle_15 object_tk "
    "object_market_obj object_gi_reserve00 object_gi_reserve01 object_lightblock object_takaraya_objects "
    "object_wdhand object_sdn object_snowwd object_giant object_comb object_hana object_boss_hakugin "
    "object_meganeana_obj object_gi_nutsmask object_stk2 object_spot11_obj object_danpei_object object_dhouse "
    "object_hakaisi object_po object_snowman object_po_sisters object_pp object_goronswitch object_delf "
    "object_botihasira object_gi_bigbomb object_pst object_bsmask object_spidertent object_zoraegg object_kbt "
    "object_gg object_maruta object_ghaka object_oyu object_dnq object_dai object_kgy object_fb object_taisou "
    "object_mask_bu_san object_mask_ki_tan object_mask_rabit object_mask_skj object_mask_bakuretu object_mask_truth "
    "object_gk object_haka_obj object_mask_goron object_mask_zora object_mask_nuts object_mask_boy object_dnt "
    "object_yukiyama object_icefloe object_gi_gold_dust object_gi_bottle_16 object_gi_bottle_22 object_bee object_ot "
    "object_utubo object_dora object_gi_loach object_gi_seahorse object_bigpo object_hariko object_dnj "
    "object_sinkai_kabe object_kin2_obj object_ishi object_hakugin_demo object_jg object_gi_sword_2 object_gi_sword_3 "
    "object_gi_sword_4 object_um object_mask_gibudo object_mask_json object_mask_kerfay object_mask_bigelf object_rb "
    "object_mbar_obj object_ikana_obj object_kz object_tokei_turret object_zog object_rotlift object_posthouse_obj "
    "object_gi_mask09 object_gi_mask14 object_gi_mask15 object_inibs_object object_tree object_kaizoku_obj "
    "object_gi_reserve_b_00 object_gi_reserve_c_00 object_zob object_milkbar object_dmask object_mask_kyojin "
    "object_gi_reserve_c_01 object_zod object_kumo30 object_obj_yasi object_mask_romerny object_tanron1 "
    "object_tanron2 object_tanron3 object_gi_magicmushroom object_obj_chan object_gi_mask10 object_zos "
    "object_mask_posthat object_f40_switch object_lodmoon object_tro object_gi_mask12 object_gi_mask23 "
    "object_gi_bottle_21 object_gi_camera object_kamejima object_harfgibud object_zov object_hgdoor - - - "
    "object_dor01 object_dor02 object_dor03 object_dor04 object_last_obj object_redead_obj object_ikninside_obj "
    "object_iknv_obj object_pamera object_hsstump object_zm object_big_fwall object_secom_obj object_hunsui "
    "object_uch object_tanron4 object_tanron5 object_dt object_gi_mask03 object_cha object_obj_dinner "
    "object_gi_reserve_b_01 object_lastday object_bai object_in2 object_ikn_demo object_yb object_rz "
    "object_mask_zacho object_gi_fieldmap object_mask_stone object_bjt object_taru object_moonston object_mask_bree "
    "object_gi_schedule object_gi_stonemask object_zoraband object_kepn_koya object_obj_usiyane object_gi_mask05 "
    "object_gi_mask11 object_gi_mask20 object_nnh object_mask_gero object_mask_yofukasi object_mask_meoto "
    "object_mask_dancer object_kzsaku object_obj_milk_bin object_random_obj object_kujiya object_kitan "
    "object_gi_mask06 object_gi_mask16 object_astr_obj object_bsb object_fall2 object_sth object_gi_mssa "
    "object_smtower object_gi_mask21 object_yado_obj object_syoten object_moonend object_ob object_gi_bottle_04 "
    "object_obj_danpeilift object_wdor01 object_wdor02 object_wdor03 object_stk3 object_kinsta1_obj "
    "object_kinsta2_obj object_bh object_wdor04 object_wdor05 object_gi_mask17 object_gi_mask22 object_lbfshot "
    "object_fusen object_ending_obj object_gi_mask13 ";

constexpr RetailScene retail_scene_table[]{
    {Game::ocarina, 0x00, "ydan_scene", "Deku Tree", 19},
    {Game::ocarina, 0x01, "ddan_scene", "Dodongos Cavern", 20},
    {Game::ocarina, 0x02, "bdan_scene", "Jabu Jabu", 21},
    {Game::ocarina, 0x03, "Bmori1_scene", "Forest Temple", 22},
    {Game::ocarina, 0x04, "HIDAN_scene", "Fire Temple", 18},
    {Game::ocarina, 0x05, "MIZUsin_scene", "Water Temple", 23},
    {Game::ocarina, 0x06, "jyasinzou_scene", "Spirit Temple", 25},
    {Game::ocarina, 0x07, "HAKAdan_scene", "Shadow Temple", 24},
    {Game::ocarina, 0x08, "HAKAdanCH_scene", "Bottom Of The Well", 24},
    {Game::ocarina, 0x09, "ice_doukutu_scene", "Ice Cavern", 37},
    {Game::ocarina, 0x0A, "ganon_scene", "Ganons Tower", 0},
    {Game::ocarina, 0x0B, "men_scene", "Gerudo Training Ground", 27},
    {Game::ocarina, 0x0C, "gerudoway_scene", "Thieves Hideout", 40},
    {Game::ocarina, 0x0D, "ganontika_scene", "Inside Ganons Castle", 26},
    {Game::ocarina, 0x0E, "ganon_sonogo_scene", "Ganons Tower Collapse Interior", 51},
    {Game::ocarina, 0x0F, "ganontikasonogo_scene", "Inside Ganons Castle Collapse", 52},
    {Game::ocarina, 0x10, "takaraya_scene", "Treasure Box Shop", 0},
    {Game::ocarina, 0x11, "ydan_boss_scene", "Deku Tree Boss", 28},
    {Game::ocarina, 0x12, "ddan_boss_scene", "Dodongos Cavern Boss", 0},
    {Game::ocarina, 0x13, "bdan_boss_scene", "Jabu Jabu Boss", 21},
    {Game::ocarina, 0x14, "moribossroom_scene", "Forest Temple Boss", 0},
    {Game::ocarina, 0x15, "FIRE_bs_scene", "Fire Temple Boss", 18},
    {Game::ocarina, 0x16, "MIZUsin_bs_scene", "Water Temple Boss", 29},
    {Game::ocarina, 0x17, "jyasinboss_scene", "Spirit Temple Boss", 0},
    {Game::ocarina, 0x18, "HAKAdan_bs_scene", "Shadow Temple Boss", 24},
    {Game::ocarina, 0x19, "ganon_boss_scene", "Ganondorf Boss", 0},
    {Game::ocarina, 0x1A, "ganon_final_scene", "Ganons Tower Collapse Exterior", 38},
    {Game::ocarina, 0x1B, "entra_scene", "Market Entrance Day", 0},
    {Game::ocarina, 0x1C, "entra_n_scene", "Market Entrance Night", 0},
    {Game::ocarina, 0x1D, "enrui_scene", "Market Entrance Ruins", 0},
    {Game::ocarina, 0x1E, "market_alley_scene", "Back Alley Day", 0},
    {Game::ocarina, 0x1F, "market_alley_n_scene", "Back Alley Night", 0},
    {Game::ocarina, 0x20, "market_day_scene", "Market Day", 0},
    {Game::ocarina, 0x21, "market_night_scene", "Market Night", 0},
    {Game::ocarina, 0x22, "market_ruins_scene", "Market Ruins", 0},
    {Game::ocarina, 0x23, "shrine_scene", "Temple Of Time Exterior Day", 0},
    {Game::ocarina, 0x24, "shrine_n_scene", "Temple Of Time Exterior Night", 0},
    {Game::ocarina, 0x25, "shrine_r_scene", "Temple Of Time Exterior Ruins", 0},
    {Game::ocarina, 0x26, "kokiri_home_scene", "Know It All Bros House", 0},
    {Game::ocarina, 0x27, "kokiri_home3_scene", "Twins House", 0},
    {Game::ocarina, 0x28, "kokiri_home4_scene", "Midos House", 0},
    {Game::ocarina, 0x29, "kokiri_home5_scene", "Sarias House", 0},
    {Game::ocarina, 0x2A, "kakariko_scene", "Kakariko Center Guest House", 0},
    {Game::ocarina, 0x2B, "kakariko3_scene", "Back Alley House", 0},
    {Game::ocarina, 0x2C, "shop1_scene", "Bazaar", 0},
    {Game::ocarina, 0x2D, "kokiri_shop_scene", "Kokiri Shop", 0},
    {Game::ocarina, 0x2E, "golon_scene", "Goron Shop", 0},
    {Game::ocarina, 0x2F, "zoora_scene", "Zora Shop", 0},
    {Game::ocarina, 0x30, "drag_scene", "Potion Shop Kakariko", 0},
    {Game::ocarina, 0x31, "alley_shop_scene", "Potion Shop Market", 0},
    {Game::ocarina, 0x32, "night_shop_scene", "Bombchu Shop", 0},
    {Game::ocarina, 0x33, "face_shop_scene", "Happy Mask Shop", 0},
    {Game::ocarina, 0x34, "link_home_scene", "Links House", 0},
    {Game::ocarina, 0x35, "impa_scene", "Dog Lady House", 0},
    {Game::ocarina, 0x36, "malon_stable_scene", "Stable", 0},
    {Game::ocarina, 0x37, "labo_scene", "Impas House", 0},
    {Game::ocarina, 0x38, "hylia_labo_scene", "Lakeside Laboratory", 43},
    {Game::ocarina, 0x39, "tent_scene", "Carpenters Tent", 0},
    {Game::ocarina, 0x3A, "hut_scene", "Gravekeepers Hut", 0},
    {Game::ocarina, 0x3B, "daiyousei_izumi_scene", "Great Fairys Fountain Magic", 33},
    {Game::ocarina, 0x3C, "yousei_izumi_tate_scene", "Fairys Fountain", 39},
    {Game::ocarina, 0x3D, "yousei_izumi_yoko_scene", "Great Fairys Fountain Spells", 33},
    {Game::ocarina, 0x3E, "kakusiana_scene", "Grottos", 31},
    {Game::ocarina, 0x3F, "hakaana_scene", "Redead Grave", 48},
    {Game::ocarina, 0x40, "hakaana2_scene", "Grave With Fairys Fountain", 39},
    {Game::ocarina, 0x41, "hakaana_ouke_scene", "Royal Familys Tomb", 42},
    {Game::ocarina, 0x42, "syatekijyou_scene", "Shooting Gallery", 34},
    {Game::ocarina, 0x43, "tokinoma_scene", "Temple Of Time", 30},
    {Game::ocarina, 0x44, "kenjyanoma_scene", "Chamber Of The Sages", 32},
    {Game::ocarina, 0x45, "hairal_niwa_scene", "Castle Courtyard Guards Day", 35},
    {Game::ocarina, 0x46, "hairal_niwa_n_scene", "Castle Courtyard Guards Night", 35},
    {Game::ocarina, 0x47, "hiral_demo_scene", "Cutscene Map", 0},
    {Game::ocarina, 0x48, "hakasitarelay_scene", "Windmill And Dampes Grave", 48},
    {Game::ocarina, 0x49, "turibori_scene", "Fishing Pond", 50},
    {Game::ocarina, 0x4A, "nakaniwa_scene", "Castle Courtyard Zelda", 47},
    {Game::ocarina, 0x4B, "bowling_scene", "Bombchu Bowling Alley", 41},
    {Game::ocarina, 0x4C, "souko_scene", "Lon Lon Buildings", 44},
    {Game::ocarina, 0x4D, "miharigoya_scene", "Market Guard House", 45},
    {Game::ocarina, 0x4E, "mahouya_scene", "Potion Shop Granny", 46},
    {Game::ocarina, 0x4F, "ganon_demo_scene", "Ganon Boss", 36},
    {Game::ocarina, 0x50, "kinsuta_scene", "House Of Skulltula", 0},
    {Game::ocarina, 0x51, "spot00_scene", "Hyrule Field", 1},
    {Game::ocarina, 0x52, "spot01_scene", "Kakariko Village", 2},
    {Game::ocarina, 0x53, "spot02_scene", "Graveyard", 0},
    {Game::ocarina, 0x54, "spot03_scene", "Zoras River", 3},
    {Game::ocarina, 0x55, "spot04_scene", "Kokiri Forest", 4},
    {Game::ocarina, 0x56, "spot05_scene", "Sacred Forest Meadow", 47},
    {Game::ocarina, 0x57, "spot06_scene", "Lake Hylia", 5},
    {Game::ocarina, 0x58, "spot07_scene", "Zoras Domain", 6},
    {Game::ocarina, 0x59, "spot08_scene", "Zoras Fountain", 7},
    {Game::ocarina, 0x5A, "spot09_scene", "Gerudo Valley", 8},
    {Game::ocarina, 0x5B, "spot10_scene", "Lost Woods", 9},
    {Game::ocarina, 0x5C, "spot11_scene", "Desert Colossus", 10},
    {Game::ocarina, 0x5D, "spot12_scene", "Gerudos Fortress", 11},
    {Game::ocarina, 0x5E, "spot13_scene", "Haunted Wasteland", 12},
    {Game::ocarina, 0x5F, "spot15_scene", "Hyrule Castle", 13},
    {Game::ocarina, 0x60, "spot16_scene", "Death Mountain Trail", 14},
    {Game::ocarina, 0x61, "spot17_scene", "Death Mountain Crater", 15},
    {Game::ocarina, 0x62, "spot18_scene", "Goron City", 16},
    {Game::ocarina, 0x63, "spot20_scene", "Lon Lon Ranch", 17},
    {Game::ocarina, 0x64, "ganon_tou_scene", "Outside Ganons Castle", 36},
    {Game::ocarina, 0x65, "test01_scene", "Test01", 47},
    {Game::ocarina, 0x66, "besitu_scene", "Besitu", 49},
    {Game::ocarina, 0x67, "depth_test_scene", "Depth Test", 0},
    {Game::ocarina, 0x68, "syotes_scene", "Syotes", 0},
    {Game::ocarina, 0x69, "syotes2_scene", "Syotes2", 0},
    {Game::ocarina, 0x6A, "sutaru_scene", "Sutaru", 0},
    {Game::ocarina, 0x6B, "hairal_niwa2_scene", "Hairal Niwa2", 35},
    {Game::ocarina, 0x6C, "sasatest_scene", "Sasatest", 0},
    {Game::ocarina, 0x6D, "testroom_scene", "Testroom", 0},
    {Game::majora, 0x00, "Z2_20SICHITAI2", "Southern Swamp (Clear)", 0},
    {Game::majora, 0x07, "KAKUSIANA", "Lone Peak Shrine & Grottos", 0},
    {Game::majora, 0x08, "SPOT00", "Cutscene Scene", 0},
    {Game::majora, 0x0A, "Z2_WITCH_SHOP", "Magic Hags' Potion Shop", 0},
    {Game::majora, 0x0B, "Z2_LAST_BS", "Majora's Lair", 0},
    {Game::majora, 0x0C, "Z2_HAKASHITA", "Beneath the Graveyard", 0},
    {Game::majora, 0x0D, "Z2_AYASHIISHOP", "Curiosity Shop", 0},
    {Game::majora, 0x10, "Z2_OMOYA", "Mama's House (Ranch House in PAL) & Barn", 0},
    {Game::majora, 0x11, "Z2_BOWLING", "Honey & Darling's Shop", 0},
    {Game::majora, 0x12, "Z2_SONCHONOIE", "The Mayor's Residence", 0},
    {Game::majora, 0x13, "Z2_IKANA", "Ikana Canyon", 0},
    {Game::majora, 0x14, "Z2_KAIZOKU", "Pirates' Fortress", 0},
    {Game::majora, 0x15, "Z2_MILK_BAR", "Milk Bar", 0},
    {Game::majora, 0x16, "Z2_INISIE_N", "Stone Tower Temple", 0},
    {Game::majora, 0x17, "Z2_TAKARAYA", "Treasure Chest Shop", 0},
    {Game::majora, 0x18, "Z2_INISIE_R", "Inverted Stone Tower Temple", 0},
    {Game::majora, 0x19, "Z2_OKUJOU", "Clock Tower Rooftop", 0},
    {Game::majora, 0x1A, "Z2_OPENINGDAN", "Before Clock Town", 0},
    {Game::majora, 0x1B, "Z2_MITURIN", "Woodfall Temple", 0},
    {Game::majora, 0x1C, "Z2_13HUBUKINOMITI", "Path to Mountain Village", 0},
    {Game::majora, 0x1D, "Z2_CASTLE", "Ancient Castle of Ikana", 0},
    {Game::majora, 0x1E, "Z2_DEKUTES", "Deku Scrub Playground", 0},
    {Game::majora, 0x1F, "Z2_MITURIN_BS", "Odolwa's Lair", 0},
    {Game::majora, 0x20, "Z2_SYATEKI_MIZU", "Town Shooting Gallery", 0},
    {Game::majora, 0x21, "Z2_HAKUGIN", "Snowhead Temple", 0},
    {Game::majora, 0x22, "Z2_ROMANYMAE", "Milk Road", 0},
    {Game::majora, 0x23, "Z2_PIRATE", "Pirates' Fortress Interior", 0},
    {Game::majora, 0x24, "Z2_SYATEKI_MORI", "Swamp Shooting Gallery", 0},
    {Game::majora, 0x25, "Z2_SINKAI", "Pinnacle Rock", 0},
    {Game::majora, 0x26, "Z2_YOUSEI_IZUMI", "Fairy's Fountain", 0},
    {Game::majora, 0x27, "Z2_KINSTA1", "Swamp Spider House", 0},
    {Game::majora, 0x28, "Z2_KINDAN2", "Oceanside Spider House", 0},
    {Game::majora, 0x29, "Z2_TENMON_DAI", "Astral Observatory", 0},
    {Game::majora, 0x2A, "Z2_LAST_DEKU", "Moon Deku Trial", 0},
    {Game::majora, 0x2B, "Z2_22DEKUCITY", "Deku Palace", 0},
    {Game::majora, 0x2C, "Z2_KAJIYA", "Mountain Smithy", 0},
    {Game::majora, 0x2D, "Z2_00KEIKOKU", "Termina Field", 0},
    {Game::majora, 0x2E, "Z2_POSTHOUSE", "Post Office", 0},
    {Game::majora, 0x2F, "Z2_LABO", "Marine Research Lab", 0},
    {Game::majora, 0x30, "Z2_DANPEI2TEST", "Beneath the Graveyard (Day 3) and Dampe's House", 0},
    {Game::majora, 0x32, "Z2_16GORON_HOUSE", "Goron Shrine", 0},
    {Game::majora, 0x33, "Z2_33ZORACITY", "Zora Hall", 0},
    {Game::majora, 0x34, "Z2_8ITEMSHOP", "Trading Post", 0},
    {Game::majora, 0x35, "Z2_F01", "Romani Ranch", 0},
    {Game::majora, 0x36, "Z2_INISIE_BS", "Twinmold's Lair", 0},
    {Game::majora, 0x37, "Z2_30GYOSON", "Great Bay Coast", 0},
    {Game::majora, 0x38, "Z2_31MISAKI", "Zora Cape", 0},
    {Game::majora, 0x39, "Z2_TAKARAKUJI", "Lottery Shop", 0},
    {Game::majora, 0x3B, "Z2_TORIDE", "Pirates' Fortress Moat", 0},
    {Game::majora, 0x3C, "Z2_FISHERMAN", "Fisherman's Hut", 0},
    {Game::majora, 0x3D, "Z2_GORONSHOP", "Goron Shop", 0},
    {Game::majora, 0x3E, "Z2_DEKU_KING", "Deku King's Chamber", 0},
    {Game::majora, 0x3F, "Z2_LAST_GORON", "Moon Goron Trial", 0},
    {Game::majora, 0x40, "Z2_24KEMONOMITI", "Road to Southern Swamp", 0},
    {Game::majora, 0x41, "Z2_F01_B", "Doggy Racetrack", 0},
    {Game::majora, 0x42, "Z2_F01C", "Cucco Shack", 0},
    {Game::majora, 0x43, "Z2_BOTI", "Ikana Graveyard", 0},
    {Game::majora, 0x44, "Z2_HAKUGIN_BS", "Goht's Lair", 0},
    {Game::majora, 0x45, "Z2_20SICHITAI", "Southern Swamp (poison)", 0},
    {Game::majora, 0x46, "Z2_21MITURINMAE", "Woodfall", 0},
    {Game::majora, 0x47, "Z2_LAST_ZORA", "Moon Zora Trial", 0},
    {Game::majora, 0x48, "Z2_11GORONNOSATO2", "Goron Village (spring)", 0},
    {Game::majora, 0x49, "Z2_SEA", "Great Bay Temple", 0},
    {Game::majora, 0x4A, "Z2_35TAKI", "Waterfall Rapids", 0},
    {Game::majora, 0x4B, "Z2_REDEAD", "Beneath the Well", 0},
    {Game::majora, 0x4C, "Z2_BANDROOM", "Zora Hall Rooms", 0},
    {Game::majora, 0x4D, "Z2_11GORONNOSATO", "Goron Village (winter)", 0},
    {Game::majora, 0x4E, "Z2_GORON_HAKA", "Goron Graveyard", 0},
    {Game::majora, 0x4F, "Z2_SECOM", "Sakon's Hideout", 0},
    {Game::majora, 0x50, "Z2_10YUKIYAMANOMURA", "Mountain Village (winter)", 0},
    {Game::majora, 0x51, "Z2_TOUGITES", "Ghost Hut", 0},
    {Game::majora, 0x52, "Z2_DANPEI", "Deku Shrine", 0},
    {Game::majora, 0x53, "Z2_IKANAMAE", "Road to Ikana", 0},
    {Game::majora, 0x54, "Z2_DOUJOU", "Swordsman's School", 0},
    {Game::majora, 0x55, "Z2_MUSICHOUSE", "Music Box House", 0},
    {Game::majora, 0x56, "Z2_IKNINSIDE", "Igos du Ikana's Lair", 0},
    {Game::majora, 0x57, "Z2_MAP_SHOP", "Tourist Information", 0},
    {Game::majora, 0x58, "Z2_F40", "Stone Tower", 0},
    {Game::majora, 0x59, "Z2_F41", "Inverted Stone Tower", 0},
    {Game::majora, 0x5A, "Z2_10YUKIYAMANOMURA2", "Mountain Village (spring)", 0},
    {Game::majora, 0x5B, "Z2_14YUKIDAMANOMITI", "Path to Snowhead", 0},
    {Game::majora, 0x5C, "Z2_12HAKUGINMAE", "Snowhead", 0},
    {Game::majora, 0x5D, "Z2_17SETUGEN", "Path to Goron Village (winter)", 0},
    {Game::majora, 0x5E, "Z2_17SETUGEN2", "Path to Goron Village (spring)", 0},
    {Game::majora, 0x5F, "Z2_SEA_BS", "Gyorg's Lair", 0},
    {Game::majora, 0x60, "Z2_RANDOM", "Secret Shrine", 0},
    {Game::majora, 0x61, "Z2_YADOYA", "Stock Pot Inn", 0},
    {Game::majora, 0x62, "Z2_KONPEKI_ENT", "Great Bay Cutscene", 0},
    {Game::majora, 0x63, "Z2_INSIDETOWER", "Clock Tower Interior", 0},
    {Game::majora, 0x64, "Z2_26SARUNOMORI", "Woods of Mystery", 0},
    {Game::majora, 0x65, "Z2_LOST_WOODS", "Lost Woods (Intro)", 0},
    {Game::majora, 0x66, "Z2_LAST_LINK", "Moon Link Trial", 0},
    {Game::majora, 0x67, "Z2_SOUGEN", "The Moon", 0},
    {Game::majora, 0x68, "Z2_BOMYA", "Bomb Shop", 0},
    {Game::majora, 0x69, "Z2_KYOJINNOMA", "Giants' Chamber", 0},
    {Game::majora, 0x6A, "Z2_KOEPONARACE", "Gorman Track", 0},
    {Game::majora, 0x6B, "Z2_GORONRACE", "Goron Racetrack", 0},
    {Game::majora, 0x6C, "Z2_TOWN", "East Clock Town", 0},
    {Game::majora, 0x6D, "Z2_ICHIBA", "West Clock Town", 0},
    {Game::majora, 0x6E, "Z2_BACKTOWN", "North Clock Town", 0},
    {Game::majora, 0x6F, "Z2_CLOCKTOWER", "South Clock Town", 0},
    {Game::majora, 0x70, "Z2_ALLEY", "Laundry Pool", 0},
};

/// A list is split only if it is asked for.
template <const auto& List>
std::string_view name_in(std::size_t id) {
  static const std::vector<std::string_view> names = split_words(List);
  return id < names.size() && names[id] != "-" ? names[id] : "";
}

}  // namespace

std::string_view actor_name(Game game, std::size_t id) {
  return game == Game::ocarina ? name_in<ocarina_actors>(id) : name_in<majora_actors>(id);
}

std::string_view object_name(Game game, std::size_t id) {
  return game == Game::ocarina ? name_in<ocarina_objects>(id) : name_in<majora_objects>(id);
}

std::span<const RetailScene> retail_scenes() { return retail_scene_table; }

}  // namespace ripkit::zelda
